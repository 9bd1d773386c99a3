// Undo's record: each step is the difference that one action made to the character's inputs.
import { byteLength, isObject, parseOr } from "../declare/json.ts";
import { type Field, inputsOf, type List } from "../declare/model.ts";
import { isText, type Text } from "../declare/text.ts";
import { type Cells, type Draft, idsIn, type Row, rawAt, type Snapshot } from "../run/draft/draft.ts";

const MAX_STEPS = 10;
const MAX_BYTES = 64_000;

/** Inputs by name, as typed. Outside rows, also the order of a section that the step sorted. */
export type Inputs = Record<string, string>;

/** Steps are stored as JSON, so the keys of these two are part of the stored format. */
export interface Edit {
  /** The section, missing outside rows. */
  list?: string;
  id?: string;
  /** Missing for a row that the step added. For one that it removed, also what other scripts kept in the row. */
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

const textsOf = (fields: Field[], read: (field: Field) => string): Inputs =>
  Object.fromEntries(fields.map((field) => [field.name, read(field)]));

/** The sections in which rows have changed places, as the order before and after. */
function sortingsIn(draft: Draft, start: Snapshot): Edit[] {
  return [...start.rows].flatMap(([section, before]) => {
    const after = draft.someRows(section).filter((row) => start.changed.has(row));
    const [from, to] = [before.filter(({ key }) => draft.find(key)), after].map((rows) =>
      rows.map(({ id }) => id).join(),
    );
    return from === to ? [] : { old: { [section.order.name]: `${from}` }, new: { [section.order.name]: `${to}` } };
  });
}

/** What a move has done since `start`. `isWhole` takes in every input outside rows, changed or not. */
export function editsIn(draft: Draft, start: Snapshot, isWhole: boolean): Edit[] {
  const at = ({ section, id }: Row) => ({ list: section.name, id });
  const changedIn = (cells: Cells) =>
    [...cells.touched].filter((field) => field.role === "input" && cells.raw(field) !== rawAt(start, cells, field));
  const editOf = (cells: Cells, fields = changedIn(cells)): Edit[] =>
    fields.length > 0
      ? [
          {
            old: textsOf(fields, (field) => rawAt(start, cells, field)),
            new: textsOf(fields, (field) => cells.raw(field)),
          },
        ]
      : [];

  const rosters = new Map<List, string[]>();
  function removal(row: Row): Edit {
    const ids = rosters.get(row.section) ?? idsIn(rawAt(start, draft, row.section.roster));
    rosters.set(row.section, ids);
    const place = ids.includes(row.id) ? ids.indexOf(row.id) : ids.length;
    const old = { ...row.others, ...textsOf(inputsOf(row.section), (field) => rawAt(start, row, field)) };
    return { ...at(row), old, place, above: ids[place - 1], below: ids[place + 1] };
  }
  const inRow = (row: Row): Edit[] =>
    row.isAdded && !start.changed.has(row)
      ? [{ ...at(row), new: textsOf(inputsOf(row.section), (field) => row.raw(field)) }]
      : editOf(row).map((edit) => ({ ...at(row), ...edit }));

  const removals = draft.removed.slice(start.removed.length).map(removal);
  const inRows = [...draft.allRows().flatMap(inRow), ...removals, ...sortingsIn(draft, start)];
  const changed = editOf(draft);
  return [
    ...(isWhole && changed.length + inRows.length ? editOf(draft, inputsOf(draft.blueprint)) : changed),
    ...inRows,
  ];
}
