import type { Field } from "./field.ts";
import type { Derivation, Needs } from "./sheet.ts";
import type { Section, Table } from "./table.ts";

/** All that an action reads and derives. */
export interface Scope {
  derivations: Derivation[];
  /** The fields outside rows, and those of the action's own row. */
  fields: Set<Field>;
  /** The fields to read in every row of their section. */
  inEveryRow: Set<Field>;
  /** The sections that need their rows listed. */
  sections: Section[];
}

const isInRow = ({ section }: Field): boolean => section !== undefined;

/** Follows what an action may change through the derivations, each of which comes after those that it reads. */
export function scopeOf(needs: Needs, table: Table, all: Derivation[]): Scope {
  const { reads = [], changes, everyRow = [], alone } = needs;
  const changed = new Set(changes);
  const fields = new Set([table.format, table.notice, ...reads, ...changes]);
  const inEveryRow = new Set<Field>();

  const derivations = all.filter((derivation) => {
    const { from, watches = [], gives } = derivation;
    const used = [...from, ...gives];
    const spansRows = !derivation.section && used.some(isInRow);
    // A change to a derived field runs its derivation too, which puts it back.
    const isTouched =
      [...from, ...watches].some((each) => changed.has(each)) || gives.some((each) => changes.includes(each));
    if (!isTouched || (spansRows && alone)) return false;
    for (const field of gives) changed.add(field);
    for (const field of used) (spansRows && isInRow(field) ? inEveryRow : fields).add(field);
    return true;
  });

  for (const section of everyRow) {
    for (const field of fields) if (field.section === section.name) inEveryRow.add(field);
  }
  const sections = table.sections.filter(
    (section) => everyRow.includes(section) || [...inEveryRow].some((field) => field.section === section.name),
  );
  for (const { order } of sections) fields.add(order);
  return { derivations, fields, inEveryRow, sections };
}
