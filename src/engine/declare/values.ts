// Reads a draft in the shape that a function declared, and writes back what an action returned.

import { type Cells, type Draft, type DraftRow, idsIn } from "../run/draft.ts";
import { isTicked } from "./inputs.ts";
import { isObject } from "./json.ts";
import { type Field, inputsOf, type List, type Shape, type Source } from "./model.ts";
import { Refusal } from "./results.ts";
import { isRecord, isSource, mapShape } from "./shapes.ts";

type Rows = Extract<Source, { source: "rows" }>;

/** Whether a box is ticked, or a link holds anything. */
export const isSet = (row: DraftRow, field: Field): boolean =>
  field.target ? isTicked(row.raw(field)) : Boolean(field.decode(row.raw(field)));

function targetOf(draft: Draft, row: DraftRow, link: Field): DraftRow | undefined {
  const id = link.decode(row.raw(link)) as string;
  return id ? draft.row(link.target as List, id) : undefined;
}

function rowsIn(draft: Draft, here: DraftRow | undefined, { section, where, linkedHere }: Rows): DraftRow[] {
  return draft.rows(section).filter((row) => {
    if (!where?.target) return !where || isSet(row, where);
    return linkedHere ? where.decode(row.raw(where)) === here?.id : targetOf(draft, row, where);
  });
}

export function read(draft: Draft, here: DraftRow | undefined, shape: Shape): unknown {
  return mapShape(shape, (each) => {
    if (each.source === "field") {
      if (each.target) return targetOf(draft, here as DraftRow, each)?.id ?? "";
      return each.decode(draft.cellsOf(each, here).raw(each));
    }
    if ("field" in each) {
      const raw = draft.cellsOf(each.field, here).raw(each.field);
      return each.source === "typed" ? raw : each.field.isValid(raw) ? each.field.decode(raw) : undefined;
    }
    if (each.source === "rows") {
      return rowsIn(draft, here, each).map((row) => {
        const values = read(draft, row, each.shape);
        return isRecord(each.shape) ? Object.assign(values as object, { id: row.id }) : values;
      });
    }
    if (each.source === "target") {
      const target = targetOf(draft, here as DraftRow, each.link);
      return target && read(draft, target, each.shape);
    }
    if (each.source === "said") return draft.say(each.text);
    if (each.source === "count") return idsIn(draft.raw(each.section.roster)).length;
    return each.source === "added" ? [] : each.source === "id" ? here?.id : false;
  });
}

const TYPES = { whole: "number", decimal: "number", flag: "boolean" } as Record<string, string>;

/** What a player typed stays as typed if it already means the value, and a bad number is never overwritten. */
function writeField(cells: Cells, field: Field, value: unknown): void {
  const isChoice = field.kind === "choice";
  const isWrong =
    typeof value !== (TYPES[field.kind] ?? "string") ||
    (isChoice && field.decode(value as string) !== value) ||
    (typeof value === "number" && !(field.kind === "whole" ? Number.isInteger : Number.isFinite)(value));
  if (isWrong) throw new Error(`The ${field.kind} "${field.name}" cannot hold ${JSON.stringify(`${value}`)}.`);

  const raw = cells.raw(field);
  if (field.decode(raw) === value) return;
  cells.put(field, value);
  if (field.rule && !(field.isValid(raw) && field.isValid(cells.raw(field)))) throw new Refusal(field.rule);
}

function writeRows(draft: Draft, here: DraftRow | undefined, source: Source & { shape: Shape }, list: unknown): void {
  const { section, shape } = source as Rows;
  const present = source.source === "rows" ? rowsIn(draft, here, source) : [];
  if (!Array.isArray(list)) throw new Error(`The rows of "${section.name}" must be a list.`);
  if (!isRecord(shape)) {
    if (list.length !== present.length) throw new Error(`To add or remove rows of "${section.name}", use all({...}).`);
    for (const [index, row] of present.entries()) write(draft, row, shape, list[index]);
    return;
  }

  const left = new Map(present.map((row) => [row.id, row]));
  for (const { id, copyOf, ...values } of list) {
    const row = id === undefined ? draft.addRow(section) : left.get(id);
    const model = copyOf === undefined ? row : draft.row(section, copyOf);
    if (!row || !model) throw new Error(`"${id ?? copyOf}" is no row of "${section.name}" here, or stands twice.`);
    left.delete(id);
    if (model !== row) for (const field of inputsOf(section)) row.put(field, model.raw(field));
    if (row.isNew && (source as Rows).linkedHere) row.put((source as Rows).where as Field, here?.id);
    write(draft, row, shape, values);
  }
  draft.removeRows([...left.values()]);
}

/** Throws a `Refusal` if a number cannot be written. */
export function write(draft: Draft, here: DraftRow | undefined, shape: Shape, value: unknown): void {
  if (value === undefined) return;
  if (!isSource(shape)) {
    if (!(Array.isArray(shape) ? Array.isArray(value) : isObject(value))) {
      throw new Error(`Expected new values for ${Object.keys(shape).join(", ")}, but got ${JSON.stringify(value)}.`);
    }
    for (const [key, part] of Object.entries(value as object)) {
      const target = (shape as Record<string, Shape>)[key];
      if (target) write(draft, here, target, part);
      else if (part !== undefined) throw new Error(`"${key}" is not among the changes that were declared.`);
    }
  } else if (shape.source === "field") writeField(draft.cellsOf(shape, here), shape, value);
  else if (shape.source === "valid") write(draft, here, shape.field, value);
  else if (shape.source === "typed") draft.cellsOf(shape.field, here).put(shape.field, `${value}`);
  else if ("shape" in shape) writeRows(draft, here, shape, value);
  else if (value) draft.removeRows([here as DraftRow]);
}
