import type { Button } from "../../harness/markup/index.ts";
import { press } from "./controls.ts";
import type { Player } from "./player.ts";
import { placeName } from "./steps.ts";

/** Presses every roll button of a new character. Resolves to a working roll for each field that one reads. */
export async function playRolls(player: Player, share: number): Promise<Map<string, Button>> {
  const rollsByField = new Map<string, Button>();
  await player.each(player.controls.rolls, share, async (button, run) => {
    const row = await player.rowIn(run, button.section);
    const outcome = await player.take(run, press(button, player.subject.markup, row));
    if (outcome) player.count(button);
    if (outcome?.errors.length !== 0) return;
    for (const name of player.survey.fieldsRead(button).map(placeName)) {
      if (!rollsByField.has(name)) rollsByField.set(name, button);
    }
  });
  return rollsByField;
}
