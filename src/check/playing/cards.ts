import { buttonsOn, type ChatButton } from "../../harness/chat/buttons.ts";
import { splitRowName } from "../../roll20/names.ts";
import { quoted } from "../common/text.ts";
import { clickEvent } from "../rules/worker/dead-action.ts";
import type { Run } from "./run.ts";
import type { Tester } from "./tester.ts";

/** The sheet's button that a card's button calls, as `[Label](~Who|name||payload)`. */
function calledBy({ command }: ChatButton): { section: string | undefined; name: string } | undefined {
  const name = /^%\{[^|]*\|([^|}]+)/.exec(command)?.[1];
  const row = name === undefined ? undefined : splitRowName(name);
  return name === undefined ? undefined : { section: row?.section, name: row?.field ?? name };
}

/** Clicks the buttons on the cards that a run has just posted, each kind of button once in a play. */
export async function followCards(tester: Tester, run: Run): Promise<void> {
  const { step: cause, cards } = run.last;
  const at = cause?.at;
  for (const button of cards.filter(({ html }) => html.includes("data-command")).flatMap(buttonsOn)) {
    const called = calledBy(button);
    const id = called && `card ${clickEvent(called)}`;
    if (!id || !button.label || tester.seen.has(id) || !tester.mayPlay(1)) continue;
    tester.seen.add(id);
    const step = { verb: "clickCard", label: button.label, at } as const;
    const aftermath = await tester.take(run, step);
    if (aftermath) await followCards(tester, run);
    const { top, sections } = tester.subject.markup;
    const buttons = (called.section === undefined ? top : sections.get(called.section))?.buttons;
    const target =
      buttons?.get(`roll_${called.name.toLowerCase()}`) ?? buttons?.get(`act_${called.name.toLowerCase()}`);
    if (
      !aftermath ||
      target?.type !== "action" ||
      tester.survey.hears(clickEvent(target)) ||
      !tester.wants("play-roll")
    )
      continue;
    const message = `Nothing listens to ${quoted(`act_${target.name}`)}, so the card's button ${quoted(button.label)} does nothing. Add on(${quoted(clickEvent(target))}, ...).`;
    const symptom = {
      rule: "play-roll",
      id: `dead ${id}`,
      at: target,
      message,
      title: "the card's button acts",
      assertion: "assert.notDeepEqual(sheet.calls, []);",
    } as const;
    const steps = run.steps.slice(0, run.steps.indexOf(step) + 1);
    tester.report(symptom, steps, { index: steps.length - 1, code: "sheet.calls.length = 0;" });
  }
}
