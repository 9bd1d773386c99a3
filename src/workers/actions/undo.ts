import { accept, message, refuse } from "../../rules/outcome.ts";
import type { Character, Row, Values } from "../character.ts";
import type { Field } from "../field.ts";
import { type Change, type Inputs, readHistory, writeHistory } from "../history.ts";
import type { Action, Sheet } from "../sheet.ts";

/** Undo is the last step's difference, reversed. It knows nothing of what the step meant. */
export function undoAction({ table }: Sheet): Action {
  const sectionOf = (change: Change) => table.sections.find(({ name }) => name === change.list);

  /** A change's inputs with their fields. One that a GM has since dropped from the game is left as it is stored. */
  const entriesOf = (change: Change, inputs: Inputs = {}): [Field, string][] =>
    (sectionOf(change) ?? table).inputs
      .filter(({ name }) => typeof inputs[name] === "string")
      .map((field) => [field, inputs[field.name] as string]);

  function targetsOf(character: Character, changes: Change[]): Map<Change, Values | undefined> {
    const rows = new Map(character.allRows().map((row) => [row.section.name + row.id, row]));
    return new Map(changes.map((change) => [change, change.list ? rows.get(change.list + change.id) : character]));
  }

  function isAsLeft(change: Change, target: Values | undefined): boolean {
    if (!change.new) return !target;
    return !!target && entriesOf(change, change.new).every(([field, raw]) => target.raw(field) === raw);
  }

  function reverse(character: Character, targets: Map<Change, Values | undefined>): void {
    // Added rows go first, and removed ones come back from the top down, so that each finds its place.
    const inOrder = [...targets].sort(([a], [b]) => (a.place ?? -1) - (b.place ?? -1));
    for (const [change, target] of inOrder) {
      const section = sectionOf(change);
      if (!change.old) character.removeRow(target as Row);
      const restored = target ?? (section && character.addRow(section, change.id, change.place));
      for (const [field, raw] of entriesOf(change, change.old)) restored?.putRaw(field, raw);
    }
    for (const section of table.sections) {
      if (character.rows(section).some(({ isNew }) => isNew)) character.fixOrder(section);
    }
  }

  return {
    changes: [table.history],
    widen(character) {
      const changes = readHistory(character, table).pop()?.edits;
      if (!changes) return undefined;
      const fields = changes.flatMap((change) => entriesOf(change, change.old ?? change.new).map(([field]) => field));
      const everyRow = table.sections.filter((section) => changes.some((change) => sectionOf(change) === section));
      return { changes: [table.history, ...new Set(fields)], everyRow };
    },
    move(character) {
      const history = readHistory(character, table);
      const step = history.pop();
      if (!step) return refuse("undo-nothing");
      writeHistory(character, table, history);
      const targets = targetsOf(character, step.edits);
      const isIntact = [...targets].every(([change, target]) => isAsLeft(change, target));
      if (isIntact) reverse(character, targets);
      return accept({ notice: message(isIntact ? "undone" : "undo-edited", { step: step.name }) });
    },
  };
}
