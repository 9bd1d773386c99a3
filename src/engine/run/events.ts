// The door: turns each of Roll20's events into a move, an edit to follow, or nothing. Listeners follow from the blueprint.
import type { Button, Field, List, Play } from "../declare/model.ts";
import { Character } from "./character.ts";
import { type EventRow, rowKey } from "./draft/draft.ts";
import { changedInputs, endsNotice } from "./moves/edits.ts";
import type { Edit } from "./moves/move.ts";
import { acting, opening } from "./moves/moves.ts";
import { moveOf, wrapped } from "./moves/plays.ts";
import { Queue } from "./queue.ts";
import type { EventInfo } from "./roll20.ts";
import type { Worker } from "./worker.ts";

const DOUBLE_CLICK_MS = 400;

/** `sourceAttribute` may keep the id's case, and a removal's `triggerName` may lack the id. */
function rowOf(section: List, { sourceAttribute, triggerName }: EventInfo): EventRow {
  const id = /repeating_[^_\s]+_([^_\s]+)/i.exec(`${sourceAttribute} ${triggerName}`)?.[1] ?? "";
  return { section, id, key: rowKey(section, id) };
}

function hearClick({ hooks }: Worker, character: Character, button: Button, info: EventInfo): void {
  const { name, section, play, once, whispers, hidden } = button;
  // Chat can call only a row that was stored.
  const row = section && { ...rowOf(section, info), isPressed: !hidden };
  const click = typeof once === "string" ? `group ${once}` : `${row?.key} ${name}`;
  if (once) {
    if (character.justPressed.has(click) || character.turns.some(({ move }) => move.click === click)) return;
    character.justPressed.add(click);
    setTimeout(() => character.justPressed.delete(click), DOUBLE_CLICK_MS);
  }
  const move =
    hooks.clicks.get(button)?.(character, info.originalRollId) ??
    moveOf(play as Play, section, { characterId: character.id });
  // The last notice goes, unless the click has yet to roll.
  const run = wrapped(move.run, (inner) => (draft, here) => {
    const start = here && !here.isStored && draft.snapshot();
    const outcome = inner(draft, here);
    // A press that changes nothing stores no row.
    if (start && !changedInputs(draft, start)) draft.forgetIfBlank(here);
    return { ...outcome, notice: outcome.notice ?? (outcome.cards?.some(({ after }) => after) ? undefined : "") };
  });
  character.add({ ...move, run, row, click, whispers });
}

/** Whether an event only tells of our own write, as a silent one to a row may. `x` and `x_max` share their events. */
function isEcho({ lastWrite }: Character, { name, text }: Edit, info: EventInfo): boolean {
  const otherSlot = name.endsWith("_max") ? name.slice(0, -4) : `${name}_max`;
  const isOfOtherSlot = text !== undefined && lastWrite.has(otherSlot) && info.newValue === info.previousValue;
  return info.sourceType === "sheetworker" && (lastWrite.get(name) === (text ?? "") || isOfOtherSlot);
}

function hearChange(worker: Worker, character: Character, info: EventInfo, field?: Field, section?: List): void {
  const { blueprint, hooks } = worker;
  const row = section && rowOf(section, info);
  const source = info.sourceAttribute?.toLowerCase();
  const name = field ? `${row ? `${row.key}_` : ""}${field.name.toLowerCase()}` : `${source}`;
  // An edit in a row also raises the event of its field's bare name.
  if (!row && source?.startsWith("repeating_")) return;
  // An event may have no values, or those of the attribute's other slot. Its totals are then only checked.
  const isChange = (source ?? name) === name && (info.newValue ?? info.previousValue) !== undefined;
  const text = isChange ? `${info.newValue ?? ""}` : undefined;
  const heard: Edit = { name, field, row, text, isByHand: isChange && info.sourceType !== "sheetworker" };
  if (isEcho(character, heard, info)) return;

  const plays = [...((field && blueprint.edits.get(field)) ?? []), ...(section?.onRowEdit ?? [])];
  const hook = field && hooks.edits.get(field);
  const isUsed = (each: Field) =>
    blueprint.derivations.some(({ near, gives }) => near.has(each) || gives.includes(each));
  const isSeen = isChange && (plays.length > 0 || hook || (!character.isClear && (endsNotice(heard) || hooks.age)));
  const matters = isSeen || row || character.turns.length > 0 || field?.role === "roll20" || isUsed(field as Field);
  const edit = matters && character.noteEdit(heard);
  if (!edit || !isChange) return;
  hook?.(character, edit, info);
  if (plays.length > 0) character.add(acting(plays, edit, info));
}

export function listen(worker: Worker): void {
  const { roll20, blueprint, hooks } = worker;
  // One worker serves every character.
  const queues = new Map<string, Queue>();
  function on(event: string, hear: (character: Character, info: EventInfo) => void): void {
    roll20.on(event.toLowerCase(), (info) => {
      const id = `${roll20.getActiveCharacterId()}`;
      if (!queues.has(id)) queues.set(id, new Queue(new Character(id), worker));
      queues.get(id)?.take((character) => hear(character, info));
    });
  }

  on("sheet:opened", (character) => character.add(opening(blueprint, character.id)));

  const isHeard = (field: Field) =>
    field.role !== "state" || !field.internal || blueprint.edits.has(field) || hooks.edits.has(field);
  for (const field of blueprint.fields.filter((each) => each.role !== "retired" && isHeard(each))) {
    const event = field.name.replace(/^_reporder_repeating_/, "_reporder:");
    on(`change:${event}`, (character, info) => hearChange(worker, character, info, field));
  }

  for (const section of blueprint.sections.filter(({ retired }) => !retired)) {
    const start = `repeating_${section.name}`;
    for (const field of section.fields) {
      on(`change:${start}:${field.name}`, (character, info) => hearChange(worker, character, info, field, section));
    }
    // A field that the sheet does not declare can be a row's first, too.
    const declared = new Set(section.fields.map(({ name }) => name.toLowerCase()));
    on(`change:${start}`, (character, info) => {
      const name = info.sourceAttribute?.toLowerCase().split("_").slice(3).join("_");
      if (name && !declared.has(name)) hearChange(worker, character, info, undefined, section);
    });
    on(`remove:${start}`, (character, info) => hooks.removal?.(character, rowOf(section, info), info));
  }

  for (const button of blueprint.buttons) {
    const event = `clicked:${button.section ? `repeating_${button.section.name}:` : ""}${button.name}`;
    on(event, (character, info) => hearClick(worker, character, button, info));
  }
}
