// Reads what a plan asks for into a draft. What is stored decides which rows there are, whatever events said.
import { encode } from "../declare/derived.ts";
import { type Field, inputsOf, type List } from "../declare/model.ts";
import { refuse } from "../declare/results.ts";
import { word } from "../declare/text.ts";
import type { Character } from "./character.ts";
import { creatable, Draft, type EventRow, idsIn, Row, rowKey, Unread } from "./draft/draft.ts";
import type { Plan } from "./draft/plan.ts";
import type { Roll20 } from "./roll20.ts";
import type { Steps, Worker } from "./worker.ts";

/** Roll20 may vary the case of a key, and give numbers or nothing for a value. */
export const normalise = (values: object): Map<string, string> =>
  new Map(
    Object.entries(values).flatMap(([name, value]) =>
      value == null ? [] : [[name.toLowerCase(), `${value}`] as const],
    ),
  );

/** Roll20 can give one id twice within a millisecond, and two that differ only in case name one row. */
function idMaker(roll20: Roll20): () => string {
  const made = new Set<string>();
  return () => {
    let id: string;
    do id = roll20.generateRowID();
    while (made.has(id.toLowerCase()));
    made.add(id.toLowerCase());
    return id;
  };
}

/** A row that is not stored reads as its defaults, so any other input shows that it is. */
const hasInputs = (row: Row): boolean =>
  inputsOf(row.section).some((field) => row.raw(field) && row.raw(field) !== encode(field.initial, row.say));

/** Whether the row that an event came from is there. A press in one that was never edited is no sign of it. */
function isThere(draft: Draft, row: Row, { section, isPressed, deleted }: EventRow): boolean {
  // A write that crosses a deletion stores a part of the row again, and another player's Undo all of it.
  if (deleted) return !deleted.isCrossed && hasInputs(row);
  const listed = draft.listing.get(section)?.has(row.id);
  if (listed !== undefined || hasInputs(row)) return listed ?? true;
  if (isPressed) return !row.isFresh;
  throw new Unread(section.name);
}

export function* read(
  plan: Plan,
  more: Field[],
  character: Character,
  worker: Worker,
  resume: () => void,
): Steps<Draft> {
  const { roll20, blueprint, say } = worker;
  const deleted = new Set(character.turns.flatMap(({ move: { row } }) => (row?.deleted ? row.key : [])));
  const isDeleted = (key: string) => deleted.has(key);
  const draft = new Draft({ blueprint, say, characterId: character.id, newRowId: idMaker(roll20), isDeleted, more });

  for (const section of plan.everyRow.keys()) {
    roll20.getSectionIDs(`repeating_${section.name}`, (ids) => {
      draft.listing.set(section, new Set(ids.map((id) => id.toLowerCase())));
      resume();
    });
  }
  while (draft.listing.size < plan.everyRow.size) yield;

  const wanted = new Map<string, { row: Row; fields: Field[]; event?: EventRow }>();
  for (const [section, fields] of plan.everyRow) {
    const list = [...fields];
    for (const id of draft.listing.get(section) as Set<string>) {
      wanted.set(rowKey(section, id), { row: new Row(say, section, id), fields: list });
    }
  }
  for (const event of plan.rows) {
    const { section, id, key } = event;
    wanted.set(key, { row: new Row(say, section, id.toLowerCase()), fields: section.fields, event });
  }
  const inRows = [...wanted].flatMap(([key, { fields }]) => fields.map(({ name }) => `${key}_${name}`));
  let values = new Map<string, string>();
  roll20.getAttrs([...[...plan.outside].map(({ name }) => name), ...inRows], (given) => {
    values = normalise(given);
    resume();
  });
  yield;

  draft.fill(plan.outside, values);
  const toRemove = new Set(idsIn(draft.raw(blueprint.rowsToRemove)));
  const rosters = new Map<List, Set<string>>();
  for (const [key, { row, fields, event }] of wanted) {
    const { section } = row;
    if (event && !rosters.has(section)) rosters.set(section, new Set(idsIn(draft.raw(section.roster))));
    row.fill(fields, values, `${key}_`).isStored = true;
    // A deleted row that is there again may be only a part of what it was.
    row.isFresh = Boolean(event && (event.deleted || !rosters.get(section)?.has(row.id)));
    const isGone = toRemove.has(key) || (isDeleted(key) && !event?.deleted);
    if (!isGone && (!event || isThere(draft, row, event))) draft.hold(row);
  }
  // A row that is listed for removal may be left over from a browser that closed.
  const unsure = [...toRemove].filter((key) => !character.removed.has(key) || wanted.has(key));
  const isUnsure = (section: List) => unsure.some((key) => key.startsWith(rowKey(section, "")));
  draft.need(blueprint.sections.flatMap((each) => (!draft.listing.has(each) && isUnsure(each) ? each.order : [])));
  // Display order is the ids in Roll20's order attribute, which may list deleted rows, and then the rest.
  for (const [section, ids] of draft.listing) draft.arrange(section, [...idsIn(draft.raw(section.order)), ...ids]);
  return draft;
}

/** The row that a move plays in: as it is stored, as it was when deleted, or blank if it was never edited. */
export function rowFor(draft: Draft, { section, id, key, isPressed, deleted }: EventRow): Row {
  const held = draft.find(key);
  if (held) return held;
  if (deleted) {
    const row = new Row(draft.say, section, id.toLowerCase()).fill(section.fields, deleted.values, `${key}_`);
    row.isStored = Boolean(draft.listing.get(section)?.has(row.id));
    row.others = othersIn(section, deleted.values, `${key}_`);
    return row;
  }
  const isGone = draft.around.isDeleted(key) || idsIn(draft.raw(draft.blueprint.rowsToRemove)).includes(key);
  const wasKnown = idsIn(draft.raw(section.roster)).includes(id.toLowerCase());
  if (isGone || wasKnown || !isPressed) throw refuse(word("row-gone"));
  return draft.hold(new Row(draft.say, section, creatable(id)).fill(section.fields));
}

/** A row's values that the sheet does not declare. `prefix` starts each name. */
export function othersIn({ fields }: List, values: Map<string, string>, prefix = ""): Record<string, string> {
  const declared = new Set(fields.map(({ name }) => name.toLowerCase()));
  const own = [...values].filter(([name]) => name.startsWith(prefix));
  const named = own.map(([name, value]) => [name.slice(prefix.length), value] as const);
  return Object.fromEntries(named.filter(([name]) => !declared.has(name.toLowerCase())));
}
