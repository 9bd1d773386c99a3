import { buttonsOn, type ChatButton } from "../../harness/chat/buttons.ts";
import { splitRowName } from "../../roll20/names.ts";
import type { Run } from "../playing/run.ts";
import type { Tester } from "../playing/tester.ts";
import { clickEvent } from "../sheet/events.ts";

/** The sheet's button that a card's button calls, as `[Label](~Who|name||payload)`. */
function calledBy({ command }: ChatButton): { section: string | undefined; name: string } | undefined {
  const name = /^%\{[^|]*\|([^|}]+)/.exec(command)?.[1];
  const row = name === undefined ? undefined : splitRowName(name);
  return name === undefined ? undefined : { section: row?.section, name: row?.field ?? name };
}

/** Clicks the buttons on the cards that a run has just posted, each kind of button once in a play. */
export async function followCards(tester: Tester, run: Run): Promise<void> {
  const { step: cause, cards } = run.last;
  for (const button of cards.filter(({ html }) => html.includes("data-command")).flatMap(buttonsOn)) {
    const called = calledBy(button);
    const id = called && `card ${clickEvent(called)}`;
    if (!id || !button.label || tester.seen.has(id) || !tester.mayPlay()) continue;
    tester.seen.add(id);
    const { top, sections } = tester.subject.markup;
    const buttons = (called.section === undefined ? top : sections.get(called.section))?.buttons;
    const name = called.name.toLowerCase();
    const at = (!buttons?.has(`roll_${name}`) && buttons?.get(`act_${name}`)) || cause?.at;
    if (await tester.take(run, { verb: "clickCard", label: button.label, at })) await followCards(tester, run);
  }
}
