// Undo's record: each step is the difference that one action made to the character's inputs.
import { byteLength, isObject, parseOr } from "../declare/json.ts";
import { type Field, inputsOf, type List } from "../declare/model.ts";
import { isText, type Text } from "../declare/text.ts";
import { type Cells, type Draft, type DraftRow, idsIn } from "../run/draft.ts";

const MAX_STEPS = 10;
const MAX_BYTES = 64_000;

/** Inputs by name, as typed. */
export type Inputs = Record<string, string>;

/** Steps are stored as JSON, so the keys of these two are part of the stored format. */
export interface Edit {
  /** The section, missing outside rows. */
  list?: string;
  id?: string;
  /** Missing for a row that the step added. */
  old?: Inputs;
  /** Missing for a row that the step removed. */
  new?: Inputs;
  /** Where a removed row stood, and the rows above and below it. */
  place?: number;
  above?: string | undefined;
  below?: string | undefined;
}

export interface Step {
  name: Text;
  edits: Edit[];
}

const isInputs = (value: unknown): boolean => value === undefined || isObject(value);

function isEdit(edit: unknown): boolean {
  if (!isObject(edit) || !isInputs(edit.old) || !isInputs(edit.new)) return false;
  const isRow = typeof edit.list === "string" && /^[^\s,_]+$/.test(typeof edit.id === "string" ? edit.id : "");
  return edit.list === undefined ? Boolean(edit.old && edit.new) : isRow && Boolean(edit.old || edit.new);
}

/** A step that is damaged is left out. */
export function parseSteps(raw: string): Step[] {
  const steps = parseOr(raw);
  const isStep = (step: unknown) =>
    isObject(step) && isText(step.name) && Array.isArray(step.edits) && step.edits.every(isEdit);
  return Array.isArray(steps) ? steps.filter(isStep) : [];
}

export const writeSteps = (steps: Step[]): string => (steps.length ? JSON.stringify(steps) : "");

export function trimmed(steps: Step[]): Step[] {
  const kept = steps.slice(-MAX_STEPS);
  while (kept.length > 1 && byteLength(JSON.stringify(kept)) > MAX_BYTES) kept.shift();
  return kept;
}

const textsOf = (fields: Field[], read: (field: Field) => string | undefined): Inputs =>
  Object.fromEntries(fields.map((field) => [field.name, read(field) as string]));

function editOf(cells: Cells, fields = [...cells.after.keys()].filter(({ role }) => role === "input")): Edit[] {
  if (fields.length === 0) return [];
  return [
    { old: textsOf(fields, (field) => cells.before.get(field)), new: textsOf(fields, (field) => cells.raw(field)) },
  ];
}

/** What a move has done so far. `whole` takes in every input outside rows, changed or not. */
export function editsIn(draft: Draft, whole: boolean): Edit[] {
  const at = ({ section, id }: DraftRow) => ({ list: section.name, id });
  const rosters = new Map<List, string[]>();
  function removal(row: DraftRow): Edit {
    const ids = rosters.get(row.section) ?? idsIn(draft.raw(row.section.roster));
    rosters.set(row.section, ids);
    const place = ids.includes(row.id) ? ids.indexOf(row.id) : ids.length;
    const old = textsOf(inputsOf(row.section), (field) => row.before.get(field));
    return { ...at(row), old, place, above: ids[place - 1], below: ids[place + 1] };
  }
  const inRow = (row: DraftRow): Edit[] =>
    row.isNew
      ? [{ ...at(row), new: textsOf(inputsOf(row.section), (field) => row.raw(field)) }]
      : editOf(row).map((edit) => ({ ...at(row), ...edit }));

  const inRows = [...draft.allRows().flatMap(inRow), ...draft.removed.map(removal)];
  const changed = editOf(draft);
  return [...(whole && changed.length + inRows.length ? editOf(draft, inputsOf(draft.blueprint)) : changed), ...inRows];
}
