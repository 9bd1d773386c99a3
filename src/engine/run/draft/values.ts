// Reads a draft in the shape that a function declared, and writes back what it returned.
import { isTicked } from "../../declare/inputs.ts";
import { isObject } from "../../declare/json.ts";
import { Macro } from "../../declare/macro.ts";
import { type Field, inputsOf, type List, type Rows, type Shape, type Source } from "../../declare/model.ts";
import { refuse } from "../../declare/results.ts";
import { isRecord, isSource, mapShape } from "../../declare/shapes.ts";
import { type Text, word } from "../../declare/text.ts";
import { type Cells, type Draft, idsIn, type Row, rowKey } from "./draft.ts";

/** Whether a box is ticked, or a link holds anything. */
export const isSet = (field: Field, raw: string): boolean =>
  field.target ? isTicked(raw) : Boolean(field.decode(raw));

function targetOf(draft: Draft, row: Row, link: Field): Row | undefined {
  const id = link.decode(row.raw(link)) as string;
  return id ? draft.row(link.target as List, id) : undefined;
}

function rowsIn(draft: Draft, here: Row | undefined, { section, where, linkedHere }: Rows): Row[] {
  return draft.rows(section).filter((row) => {
    if (!where?.target) return !where || isSet(where, row.raw(where));
    return linkedHere ? where.decode(row.raw(where)) === here?.id : targetOf(draft, row, where);
  });
}

/** The roster keeps a deleted row's place until its move has run. */
const countOf = (draft: Draft, section: List): number =>
  idsIn(draft.raw(section.roster)).filter((id) => {
    const key = rowKey(section, id);
    return draft.find(key) || !draft.around.isDeleted(key);
  }).length;

export function readValues(draft: Draft, here: Row | undefined, shape: Shape): unknown {
  return mapShape(shape, (each) => {
    if (each.source === "field") {
      if (each.target) return targetOf(draft, here as Row, each)?.id ?? "";
      return each.decode(draft.cellsOf(each, here).raw(each));
    }
    if ("field" in each) {
      const raw = draft.cellsOf(each.field, here).raw(each.field);
      return each.source === "typed" ? raw : each.field.isValid(raw) ? each.field.decode(raw) : undefined;
    }
    if (each.source === "rows") {
      return rowsIn(draft, here, each).map((row) => {
        const values = readValues(draft, row, each.shape);
        return isRecord(each.shape) && !("id" in each.shape) ? Object.assign(values as object, { id: row.id }) : values;
      });
    }
    if (each.source === "target") {
      const target = targetOf(draft, here as Row, each.link);
      return target && readValues(draft, target, each.shape);
    }
    if (each.source === "said") return draft.say(each.text);
    if (each.source === "count") return countOf(draft, each.section);
    const { say, characterId } = draft.around;
    return { say, added: [], id: here?.id, character: characterId, removed: false }[each.source];
  });
}

/** What notices call a row. */
export function titleOfRow(draft: Draft, row: Row): Text {
  const { title, fields, label } = row.section;
  if (title) return title.fn(readValues(draft, row, title.uses));
  const name = fields.find((field) => field.name === "name");
  return (name && row.raw(name).trim()) || word("unnamed-row", { section: label });
}

function fits({ kind, decode }: Field, value: unknown): boolean {
  if (kind === "whole") return Number.isInteger(value);
  if (kind === "decimal") return Number.isFinite(value);
  if (typeof value === "string") return kind === "choice" ? decode(value) === value : kind !== "flag";
  return kind === "flag" ? typeof value === "boolean" : kind === "formula" && value instanceof Macro;
}

/** What a player typed stays as typed if it already means the value, and a bad number is never overwritten. */
function writeField(cells: Cells, field: Field, value: unknown): void {
  const { kind, name, label, rule, options } = field;
  if (!fits(field, value)) throw new Error(`The ${kind} "${name}" cannot hold ${JSON.stringify(`${value}`)}.`);
  const raw = cells.raw(field);
  const isSame = value instanceof Macro ? `${value.code}` === `${(field.decode(raw) as Macro).code}` : false;
  cells.put(field, isSame || field.decode(raw) === value ? raw : value);
  const next = cells.raw(field);
  if (next === raw || !rule) return;
  if (!(field.isValid(raw) && field.isValid(next))) throw refuse(rule);
  if (options?.every((option) => option.value !== next)) {
    throw refuse(word("bad-option", { field: label, options: options.map((option) => option.label) }));
  }
}

function writeRows(draft: Draft, here: Row | undefined, source: Source & { shape: Shape }, list: unknown): void {
  const { section, shape, linkedHere, where, ordered } = source as Rows;
  const present = source.source === "rows" ? rowsIn(draft, here, source) : [];
  if (!Array.isArray(list)) throw new Error(`The rows of "${section.name}" must be a list.`);
  if (!isRecord(shape)) {
    if (list.length !== present.length) throw new Error(`To add or remove rows of "${section.name}", use all({...}).`);
    for (const [index, row] of present.entries()) writeValues(draft, row, shape, list[index]);
    return;
  }

  const left = new Map(present.map((row) => [row.id, row]));
  const ids = list.map(({ id, copyOf, ...values }) => {
    const row = id === undefined ? draft.addRow(section) : left.get(id);
    const model = copyOf === undefined ? row : draft.row(section, copyOf);
    if (!row || !model) throw new Error(`"${id ?? copyOf}" is no row of "${section.name}" here, or stands twice.`);
    left.delete(id);
    if (model !== row) for (const field of inputsOf(section)) row.put(field, model.raw(field));
    if (id === undefined && linkedHere) row.put(where as Field, here?.id);
    writeValues(draft, row, shape, values);
    return row.id;
  });
  draft.removeRows([...left.values()]);
  if (!ordered) return;
  draft.arrange(section, ids);
  draft.fixOrder(section);
}

/** Throws a `Refusal` if a number cannot be written. */
export function writeValues(draft: Draft, here: Row | undefined, shape: Shape, value: unknown): void {
  if (value === undefined) return;
  if (!isSource(shape)) {
    if (!(Array.isArray(shape) ? Array.isArray(value) : isObject(value))) {
      throw new Error(`Expected new values for ${Object.keys(shape).join(", ")}, but got ${JSON.stringify(value)}.`);
    }
    for (const [key, part] of Object.entries(value as object)) {
      const target = (shape as Record<string, Shape>)[key];
      if (target) writeValues(draft, here, target, part);
      else if (part !== undefined) throw new Error(`"${key}" is not among the changes that were declared.`);
    }
  } else if (shape.source === "field") writeField(draft.cellsOf(shape, here), shape, value);
  else if (shape.source === "valid") writeValues(draft, here, shape.field, value);
  else if (shape.source === "typed") draft.cellsOf(shape.field, here).put(shape.field, `${value}`);
  else if ("shape" in shape) writeRows(draft, here, shape, value);
  else if (value) draft.removeRows([here as Row]);
}
