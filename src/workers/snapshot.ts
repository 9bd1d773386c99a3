// Turns a scope into the attribute names to ask for, and Roll20's answer into a character.
import { type Character, creatable, idsIn, Row, type Values } from "./character.ts";
import type { Field } from "./field.ts";
import type { Scope } from "./scope.ts";
import type { RowEvent } from "./sheet.ts";
import type { Section } from "./table.ts";

/** The lower-case row ids of each section that was listed, in Roll20's order. */
export type Listing = Map<Section, string[]>;

export interface Request {
  scope: Scope;
  listing: Listing;
  own: RowEvent | undefined;
}

export interface Snapshot {
  character: Character;
  /** The event's own row, unless it has gone since. */
  row: Row | undefined;
}

const fieldsOf = (fields: Iterable<Field>, section?: Section): Field[] =>
  [...fields].filter((field) => field.section === section?.name);

/** The rows to read, each with its fields. */
function rowsOf({ scope, listing, own }: Request): { section: Section; id: string; fields: Field[] }[] {
  const ownId = own?.id.toLowerCase();
  const rows = [...listing].flatMap(([section, ids]) => {
    const fields = fieldsOf(scope.inEveryRow, section);
    return ids.filter((id) => section !== own?.section || id !== ownId).map((id) => ({ section, id, fields }));
  });
  if (!own) return rows;
  const fields = fieldsOf(new Set([...scope.fields, ...scope.inEveryRow]), own.section);
  return [...rows, { section: own.section, id: ownId as string, fields }];
}

const nameOf = (section: Section, id: string, field: Field): string => `repeating_${section.name}_${id}_${field.name}`;

export const namesToRead = (request: Request): string[] => [
  ...fieldsOf(request.scope.fields).map(({ name }) => name),
  ...rowsOf(request).flatMap(({ section, id, fields }) => fields.map((field) => nameOf(section, id, field))),
];

/** Roll20 may vary the case of a key, and give numbers or nothing for a value. */
export const normalise = (values: object): Map<string, string> =>
  new Map(
    Object.entries(values).flatMap(([name, value]) =>
      value == null ? [] : [[name.toLowerCase(), `${value}`] as const],
    ),
  );

function fill(target: Values, fields: Field[], values: Map<string, string>, name: (field: Field) => string): void {
  for (const field of fields) target.before.set(field, values.get(name(field)) ?? field.initial);
}

/** Display order is the ids in Roll20's order attribute, which may list deleted rows, and then the rest. */
function sortRows(character: Character, section: Section, listed: string[]): void {
  const places = new Map(
    [...new Set([...idsIn(character.raw(section.order)), ...listed])].map((id, place) => [id, place]),
  );
  const placeOf = ({ id }: Row) => places.get(id) ?? places.size;
  const rows = character.rows(section).sort((a, b) => placeOf(a) - placeOf(b));
  rows.forEach((row, place) => {
    row.place = place;
  });
  character.complete.add(section);
}

export function takeSnapshot(request: Request, values: Map<string, string>, character: Character): Snapshot {
  const { scope, listing, own } = request;
  fill(character, fieldsOf(scope.fields), values, ({ name }) => name);

  let ownRow: Row | undefined;
  for (const { section, id, fields } of rowsOf(request)) {
    const event = section === own?.section && id === own.id.toLowerCase() ? own : undefined;
    if (character.isGone(id) && !event?.deleted) continue;
    const mayBeUnstored = event?.pressed || event?.deleted;
    const isStored = !mayBeUnstored || (listing.get(section) ?? idsIn(character.raw(section.roster))).includes(id);
    const row = new Row(section, event && !isStored ? creatable(event.id) : id);
    row.isStored = isStored;
    fill(row, fields, event?.deleted ?? values, (field) => nameOf(section, id, field));
    character.rows(section).push(row);
    if (event) ownRow = row;
  }
  for (const [section, ids] of listing) sortRows(character, section, ids);
  return { character, row: ownRow };
}
