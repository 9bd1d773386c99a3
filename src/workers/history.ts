// Undo's record: each step is the difference that one action made to the character's inputs.
import type { Message } from "../rules/outcome.ts";
import type { Character, Row, Values } from "./character.ts";
import type { Field, SectionName } from "./field.ts";
import { byteLength, parseOr } from "./saved/json.ts";
import type { Table } from "./table.ts";

const MAX_STEPS = 10;
const MAX_BYTES = 64_000;

/** Inputs by name, as typed. */
export type Inputs = Record<string, string>;

export interface Change {
  /** The section, missing outside rows. */
  list?: SectionName;
  id?: string;
  /** Missing for a row that the step added. */
  old?: Inputs;
  /** Missing for a row that the step removed. */
  new?: Inputs;
  /** Where a removed row stood. */
  place?: number;
}

/** Steps are stored as JSON, so these keys are part of the stored format. */
interface Step {
  name: Message;
  edits: Change[];
}

const isStep = (step: Partial<Step> | null): boolean =>
  typeof step?.name?.key === "string" && Array.isArray(step.edits);

export function readHistory(character: Character, table: Table): Step[] {
  const steps = parseOr(character.raw(table.history));
  return Array.isArray(steps) ? steps.filter(isStep) : [];
}

export function writeHistory(character: Character, table: Table, steps: Step[]): void {
  const kept = steps.slice(-MAX_STEPS).map((step) => JSON.stringify(step));
  while (kept.length > 1 && byteLength(`[${kept}]`) > MAX_BYTES) kept.shift();
  character.put(table.history, kept.length ? `[${kept}]` : "");
}

function editsOf({ before, after }: Values): Change[] {
  const inputs = [...after].filter(([{ role }]) => role === "input");
  if (inputs.length === 0) return [];
  return [
    {
      old: Object.fromEntries(inputs.map(([field]) => [field.name, before.get(field) as string])),
      new: Object.fromEntries(inputs.map(([{ name }, raw]) => [name, raw])),
    },
  ];
}

function changesOf(character: Character): Change[] {
  const at = ({ section, id }: Row) => ({ list: section.name, id });
  const inputsOf = (row: Row, read: (field: Field) => string | undefined): Inputs =>
    Object.fromEntries(row.section.inputs.map((field) => [field.name, read(field) as string]));
  return [
    ...editsOf(character),
    ...character
      .allRows()
      .flatMap((row): Change[] =>
        row.isNew
          ? [{ ...at(row), new: inputsOf(row, (field) => row.raw(field)) }]
          : editsOf(row).map((edit) => ({ ...at(row), ...edit })),
      ),
    ...character.removed.map((row) => ({
      ...at(row),
      old: inputsOf(row, (field) => row.before.get(field)),
      place: row.place,
    })),
  ];
}

/** Records what a move has done so far, unless it changed no input. */
export function recordStep(character: Character, table: Table, name: Message): void {
  const edits = changesOf(character);
  if (edits.length) writeHistory(character, table, [...readHistory(character, table), { name, edits }]);
}
