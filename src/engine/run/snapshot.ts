// Turns a plan into the attribute names to ask for, and Roll20's answer into a draft.
import { encode } from "../declare/derived.ts";
import type { Field, List } from "../declare/model.ts";
import { type Cells, creatable, type Draft, DraftRow, idsIn } from "./draft.ts";
import type { RowEvent } from "./job.ts";
import type { Plan } from "./plan.ts";

/** The lower-case row ids of each section that was listed, in Roll20's order. */
export type Listing = Map<List, string[]>;

export interface Request {
  plan: Plan;
  listing: Listing;
  own: RowEvent | undefined;
}

export type Answer = Map<string, string>;

/** The rows to read, each with its fields. */
function rowsOf({ plan, listing, own }: Request): { section: List; id: string; fields: Field[] }[] {
  const ownId = own?.id.toLowerCase();
  const rows = [...listing].flatMap(([section, ids]) => {
    const fields = [...(plan.everyRow.get(section) ?? [])];
    return ids.filter((id) => section !== own?.section || id !== ownId).map((id) => ({ section, id, fields }));
  });
  return own ? [...rows, { section: own.section, id: ownId as string, fields: [...plan.inOwnRow] }] : rows;
}

const prefixOf = (section: List, id: string): string => `repeating_${section.name}_${id}`;

export const namesToRead = (request: Request): string[] => [
  ...[...request.plan.outside].map(({ name }) => name),
  ...rowsOf(request).flatMap(({ section, id, fields }) => fields.map(({ name }) => `${prefixOf(section, id)}_${name}`)),
];

/** Roll20 may vary the case of a key, and give numbers or nothing for a value. */
export const normalise = (values: object): Answer =>
  new Map(
    Object.entries(values).flatMap(([name, value]) =>
      value == null ? [] : [[name.toLowerCase(), `${value}`] as const],
    ),
  );

function fill(cells: Cells, fields: Iterable<Field>, answer: Answer, prefix = ""): void {
  for (const field of fields) {
    cells.before.set(field, answer.get(prefix + field.name.toLowerCase()) ?? encode(field.initial, cells.say));
  }
}

/** Display order is the ids in Roll20's order attribute, which may list deleted rows, and then the rest. */
function sortRows(draft: Draft, section: List, listed: string[]): void {
  const ids = new Set([...idsIn(draft.raw(section.order)), ...listed]);
  const places = new Map([...ids].map((id, place) => [id, place]));
  const placeOf = ({ id }: DraftRow) => places.get(id) ?? places.size;
  draft.someRows(section).sort((a, b) => placeOf(a) - placeOf(b));
  draft.listed.add(section);
}

/** Fills a draft, and gives the event's own row unless that has gone since. */
export function fillDraft(
  draft: Draft,
  request: Request,
  answer: Answer,
  isGone: (id: string) => boolean,
): DraftRow | undefined {
  const { plan, listing, own } = request;
  fill(draft, plan.outside, answer);
  const doomed = new Set(idsIn(draft.raw(draft.blueprint.doomed)));

  let ownRow: DraftRow | undefined;
  for (const { section, id, fields } of rowsOf(request)) {
    const event = section === own?.section && id === own.id.toLowerCase() ? own : undefined;
    if (doomed.has(prefixOf(section, id)) || (isGone(id) && !event?.deleted)) continue;
    const isKnown = !event || idsIn(draft.raw(section.roster)).includes(id);

    const isStored = !event || !(event.pressed || event.deleted) || (listing.get(section)?.includes(id) ?? isKnown);
    const row = new DraftRow(draft.say, section, event && !isStored ? creatable(event.id) : id);
    fill(row, fields, event?.deleted ?? answer, `${prefixOf(section, id)}_`);
    draft.holdRow(Object.assign(row, { isStored, isFresh: !isKnown }));
    if (event) ownRow = row;
  }
  for (const [section, ids] of listing) sortRows(draft, section, ids);
  return ownRow;
}
