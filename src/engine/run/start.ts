// Turns Roll20's events into jobs. Every listener follows from the blueprint.
import { declare } from "../declare/define.ts";
import type { Button, Field, List, Move } from "../declare/model.ts";
import { createSay } from "../declare/text.ts";
import { jobForChange } from "./changes.ts";
import type { Job } from "./job.ts";
import { createLocator, type Mark } from "./locate.ts";
import { deletion, inBlankRow, moveOf, opening } from "./moves.ts";
import type { EventInfo, Roll20 } from "./roll20.ts";
import { normalise } from "./snapshot.ts";
import { type Runner, Transactions } from "./transaction.ts";

/** What the build writes into the script. */
export interface ScriptData {
  data?: unknown;
  words: Record<string, string>;
  /** Whether to prefer Roll20's translation to `words`. */
  translated?: boolean;
  marks?: Mark[];
  origin?: Error;
}

/** `sourceAttribute` may keep the id's case, and a removal's `triggerName` may lack the id. */
const rowIdIn = ({ sourceAttribute, triggerName }: EventInfo): string =>
  /repeating_[^_\s]+_([^_\s]+)/i.exec(`${sourceAttribute} ${triggerName}`)?.[1] ?? "";

function buttonMove({ play, section, blankRowOf }: Button): Move {
  if (!("fn" in play)) return play;
  return blankRowOf ? inBlankRow(moveOf(play, blankRowOf), blankRowOf) : moveOf(play, section);
}

export function start(roll20: Roll20, sheet: unknown, { data, words, translated, marks = [], origin }: ScriptData) {
  const wordings = new Map(Object.entries(words));
  const lookUp = (key: string) =>
    (translated && wordings.has(key) && roll20.getActiveCharacterId() && roll20.getTranslationByKey(key)) ||
    wordings.get(key);
  // An older step in a character's history may name something that the sheet has dropped.
  const say = createSay(lookUp, (key) => key);
  const blueprint = declare(sheet, { data, say });
  const runner: Runner = { roll20, blueprint, say, opening: opening(blueprint), locate: createLocator(marks, origin) };
  // One worker serves every character.
  const characters = new Map<string, Transactions>();

  function on(event: string, jobFor: (info: EventInfo, character: Transactions) => Job | undefined): void {
    roll20.on(event.toLowerCase(), (info) => {
      const id = `${roll20.getActiveCharacterId()}`;
      const character = characters.get(id) ?? new Transactions(runner, id);
      characters.set(id, character);
      character.queue.add(jobFor(info, character));
    });
  }

  function onChange(event: string, field: Field, section: List | undefined): void {
    on(event, (info, character) =>
      jobForChange(blueprint, character, { field, row: section && { section, id: rowIdIn(info) }, info }),
    );
  }

  on("sheet:opened", () => ({ kind: "other", move: runner.opening, opens: true }));

  const isHeard = (field: Field) =>
    field.role === "input" || field.role === "derived" || !field.internal || blueprint.edits.has(field);
  for (const field of blueprint.fields) {
    const section = blueprint.sections.find(({ order }) => order === field);
    if (section) onChange(`change:_reporder:${section.name}`, field, undefined);
    else if (isHeard(field)) onChange(`change:${field.name}`, field, undefined);
  }

  for (const section of blueprint.sections.filter(({ retired }) => !retired)) {
    for (const field of section.fields.filter(isHeard)) {
      onChange(`change:repeating_${section.name}:${field.name}`, field, section);
    }
    on(`remove:repeating_${section.name}`, (info, { recent }) => {
      const [id, deleted] = [rowIdIn(info), normalise(info.removedInfo ?? {})];
      const move = deletion(section, deleted.size > 0);
      if (!recent.hearDeletion(id.toLowerCase(), info, deleted)) return undefined;
      return { kind: "other", move, row: { section, id, deleted }, movesOn: true };
    });
  }

  for (const button of blueprint.buttons) {
    const { name, section } = button;
    on(`clicked:${section ? `repeating_${section.name}:` : ""}${name}`, (info) => {
      const row = section && { section, id: rowIdIn(info), pressed: true };
      return { kind: "click", move: buttonMove(button), row, text: info.originalRollId, movesOn: true };
    });
  }
  return blueprint;
}
