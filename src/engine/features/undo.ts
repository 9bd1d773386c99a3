// Undo and Redo are one move. Each puts back what a step replaced, and records that as a step for the other button.
import { addButton } from "../declare/buttons.ts";
import type { Installable } from "../declare/define.ts";
import { fieldCalls, type Site } from "../declare/fields.ts";
import { type Blueprint, type Field, inputsOf, type List, type Move } from "../declare/model.ts";
import { refuse } from "../declare/results.ts";
import { sweepingNeeds } from "../declare/shapes.ts";
import { someOf, type Text, word } from "../declare/text.ts";
import type { Feature } from "../declare/types.ts";
import type { Cells, Draft, DraftRow } from "../run/draft.ts";
import { titleOfRow } from "../run/moves.ts";
import { type Edit, editsIn, type Inputs, parseSteps, trimmed, writeSteps } from "./history.ts";

const sectionOf = ({ sections }: Blueprint, { list }: Edit) => sections.find(({ name }) => name === list);

/** An edit's inputs with their fields. One that the sheet has since dropped is left as it is stored. */
function entriesOf(blueprint: Blueprint, edit: Edit, inputs: Inputs = {}): [Field, string][] {
  const fields = inputsOf((edit.list ? sectionOf(blueprint, edit) : blueprint) ?? { fields: [] });
  return fields
    .filter(({ name }) => typeof inputs[name] === "string")
    .map((each) => [each, inputs[each.name] as string]);
}

function targetOf(draft: Draft, edit: Edit): Cells | undefined {
  const section = sectionOf(draft.blueprint, edit);
  return edit.list ? section && draft.row(section, `${edit.id}`.toLowerCase()) : draft;
}

/** Names the values that taking an edit back would overwrite, and that someone has changed since. */
function editedSince(draft: Draft, edit: Edit): Text[] {
  const target = targetOf(draft, edit);
  if (!target) return [];
  const holds = (field: Field, raw: string | undefined) =>
    raw === target.raw(field) ||
    (raw !== undefined &&
      [raw, target.raw(field)].every(field.isValid) &&
      field.decode(raw) === field.decode(target.raw(field)));
  return entriesOf(draft.blueprint, edit, edit.new ?? edit.old)
    .filter(([field, raw]) => !field.fleeting && !holds(field, raw) && !holds(field, edit.old?.[field.name]))
    .map(([{ label }]) =>
      edit.list ? word("in-row", { field: label, row: titleOfRow(draft, target as DraftRow) }) : label,
    );
}

/** A row comes back beside the row that it stood beside, or failing that at its old place. */
function restoreRow(draft: Draft, section: List, { id, above, below, place }: Edit): DraftRow {
  const indexOf = (other: unknown) => draft.rows(section).findIndex((row) => row.id === other);
  const places = [indexOf(above) + 1 || -1, indexOf(below), Number(place)];
  return draft.addRow(
    section,
    id,
    places.find((each) => each >= 0),
  );
}

function reverse(draft: Draft, edits: Edit[]): void {
  const { blueprint } = draft;
  const added = edits.flatMap((edit) => (edit.old ? [] : ((targetOf(draft, edit) as DraftRow | undefined) ?? [])));
  draft.removeRows(added);
  // Removed rows come back from the top down, so that each finds its neighbour.
  for (const edit of edits.filter(({ old }) => old).sort((a, b) => (a.place ?? -1) - (b.place ?? -1))) {
    const section = sectionOf(blueprint, edit);
    const target = targetOf(draft, edit) ?? (section && !edit.new ? restoreRow(draft, section, edit) : undefined);
    for (const [field, raw] of entriesOf(blueprint, edit, edit.old)) target?.put(field, raw);
  }
  for (const section of blueprint.sections) {
    if (draft.someRows(section).some(({ isNew }) => isNew)) draft.fixOrder(section);
  }
}

interface Direction {
  from: Field;
  to: Field;
  /** The keys of what it says. */
  words: { nothing: string; edited: string; done: string };
}

function stepBack(blueprint: Blueprint, { from, to, words }: Direction): Move {
  return {
    needs: sweepingNeeds([from, to], []),
    widen(draft) {
      const edits = parseSteps(draft.raw(from)).pop()?.edits;
      if (!edits) return undefined;
      const sections = blueprint.sections.filter(({ name }) => edits.some(({ list }) => list === name));
      const outside = edits.flatMap((edit) => (edit.list ? [] : entriesOf(blueprint, edit, edit.old)));
      const inRows = sections.flatMap((section) => [section.order, ...section.fields]);
      return sweepingNeeds([...outside.map(([field]) => field), ...inRows], sections);
    },
    run(draft) {
      const steps = parseSteps(draft.raw(from));
      const step = steps.pop();
      if (!step) return refuse(word(words.nothing));
      const { name, edits } = step;
      const edited = edits.flatMap((edit) => editedSince(draft, edit));
      const warning = word(words.edited, { step: name, values: someOf(edited, 4) });
      // The warning on the status line is the memory of the first press: anything else that happens replaces it.
      if (edited.length > 0 && !draft.raw(blueprint.notice).endsWith(draft.say(warning))) return refuse(warning);

      reverse(draft, edits);
      const opposite = editsIn(draft, false);
      draft.put(from, writeSteps(steps));
      if (opposite.length > 0) draft.put(to, writeSteps([...parseSteps(draft.raw(to)), { name, edits: opposite }]));
      return { notice: word(words.done, { step: name }) };
    },
  };
}

function install(site: Site, redo: string): void {
  const { blueprint } = site;
  const { text, derived } = fieldCalls(site);
  function history(name: string, labelKey: string): Field {
    const field = text(`${name}_history`, { state: true, internal: true });
    function label(raw: string): Text {
      const step = parseSteps(raw).pop();
      return step ? word(labelKey, { step: step.name }) : "";
    }
    derived(`${name}_label`, field, label, { internal: true });
    return field;
  }
  const [past, future] = [history("undo", "undo-label"), history("redo", "redo-label")];
  const directions: Record<string, Direction> = {
    undo: { from: past, to: future, words: { nothing: "undo-nothing", edited: "undo-asks", done: "undone" } },
    redo: { from: future, to: past, words: { nothing: "redo-nothing", edited: "redo-asks", done: "redone" } },
  };
  for (const [key, direction] of Object.entries(directions)) {
    const name = key === "redo" ? redo : key;
    addButton(site, { name, section: undefined, label: word(`ui-${key}`), play: stepBack(blueprint, direction) });
  }

  blueprint.recorder = {
    fields: [past, future],
    record(draft, name, whole) {
      const edits = editsIn(draft, whole);
      if (edits.length === 0) return;
      draft.put(past, writeSteps(trimmed([...parseSteps(draft.raw(past)), { name, edits }])));
      draft.put(future, "");
    },
    hasDeletion: (draft, { id }) =>
      [past, future].some((field) =>
        parseSteps(draft.raw(field))
          .pop()
          ?.edits.some((edit) => edit.id === id && !edit.new),
      ),
  };
}

/** Adds `act_undo` and `act_redo`, and makes a step of every action and every row that a player deletes. */
export const undo = ({ redo = "redo" }: { redo?: string } = {}): Feature =>
  ({ name: "undo", install: (site) => install(site, redo) }) as Installable;
