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
  /** Missing outside rows. */
  section?: SectionName;
  id?: string;
  /** Missing for a row that the step added. */
  before?: Inputs;
  /** Missing for a row that the step removed. */
  after?: Inputs;
  /** Where a removed row stood. */
  place?: number;
}

export interface Step {
  name: Message;
  changes: Change[];
}

const isStep = (step: Partial<Step> | null): boolean =>
  typeof step?.name?.key === "string" && Array.isArray(step.changes);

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
      before: Object.fromEntries(inputs.map(([field]) => [field.name, before.get(field) as string])),
      after: Object.fromEntries(inputs.map(([{ name }, raw]) => [name, raw])),
    },
  ];
}

function changesOf(character: Character): Change[] {
  const at = ({ section, id }: Row) => ({ section: section.name, id });
  const inputsOf = (row: Row, read: (field: Field) => string | undefined): Inputs =>
    Object.fromEntries(row.section.inputs.map((field) => [field.name, read(field) as string]));
  return [
    ...editsOf(character),
    ...character
      .allRows()
      .flatMap((row): Change[] =>
        row.isNew
          ? [{ ...at(row), after: inputsOf(row, (field) => row.raw(field)) }]
          : editsOf(row).map((edit) => ({ ...at(row), ...edit })),
      ),
    ...character.removed.map((row) => ({
      ...at(row),
      before: inputsOf(row, (field) => row.before.get(field)),
      place: row.place,
    })),
  ];
}

/** Records what a move has done so far, unless it changed no input. */
export function recordStep(character: Character, table: Table, name: Message): void {
  const changes = changesOf(character);
  if (changes.length) writeHistory(character, table, [...readHistory(character, table), { name, changes }]);
}
