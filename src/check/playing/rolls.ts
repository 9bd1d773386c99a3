import type { Button } from "../../roll20/markup/index.ts";
import { placeName } from "../sheet/names.ts";
import { followCards } from "./cards.ts";
import { press } from "./controls.ts";
import type { Tester } from "./tester.ts";

/** Presses every roll button of a new character. Resolves to a working roll for each field that one reads. */
export async function playRolls(tester: Tester, share: number): Promise<Map<string, Button>> {
  const rollsByField = new Map<string, Button>();
  await tester.each(tester.controls.rolls, share, async (button, run) => {
    const row = await tester.rowIn(run, button.section);
    const aftermath = await tester.take(run, press(button, tester.subject.markup, row));
    if (aftermath) tester.count(button);
    // A roll button that calls a hidden action button is that button, to a player.
    if (aftermath?.calls.length && aftermath.step?.verb === "click") tester.proxies.push(button);
    if (aftermath) await followCards(tester, run);
    if (aftermath?.errors.length !== 0) return;
    for (const name of tester.survey.fieldsRead(button).map(placeName)) {
      if (!rollsByField.has(name)) rollsByField.set(name, button);
    }
  });
  return rollsByField;
}
