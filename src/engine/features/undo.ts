// Undo and Redo are one move. Each puts back what a step replaced, and records that as a step for the other button.
import { addButton } from "../declare/buttons.ts";
import { fieldCalls, OWN_STATE } from "../declare/fields.ts";
import { type Blueprint, type Field, inputsOf, type List } from "../declare/model.ts";
import { refuse } from "../declare/results.ts";
import { noNeeds } from "../declare/shapes.ts";
import { someOf, type Text, word } from "../declare/text.ts";
import type { Feature } from "../declare/types.ts";
import { type Cells, type Draft, type EventRow, idsIn, type Row } from "../run/draft/draft.ts";
import { titleOfRow } from "../run/draft/values.ts";
import type { Engine, Installable } from "../run/engine.ts";
import type { Move } from "../run/moves/move.ts";
import { othersIn } from "../run/read.ts";
import { type Edit, editsIn, type Inputs, parseSteps, type Step, trimmed, writeSteps } from "./history.ts";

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
      edit.list ? word("in-row", { field: label, row: titleOfRow(draft, target as Row) }) : label,
    );
}

/** A row comes back beside the row that it stood beside, or failing that at its old place. */
function restoreRow(draft: Draft, section: List, { id, above, below, place, old = {} }: Edit): Row {
  const indexOf = (other: unknown) => draft.rows(section).findIndex((row) => row.id === other);
  const at = [indexOf(above) + 1 || -1, indexOf(below), Number(place)].find((each) => each >= 0);
  const row = draft.addRow(section, id, at);
  row.others = othersIn(section, new Map(Object.entries(old).filter(([, value]) => typeof value === "string")));
  return row;
}

/** The order that a step found a section in, if it sorted that. */
const orderIn = (edits: Edit[], { order }: List) =>
  edits.find(({ list, old }) => !list && old?.[order.name])?.old?.[order.name];

function reverse(draft: Draft, edits: Edit[]): void {
  const { blueprint } = draft;
  const added = edits.flatMap((edit) => (edit.old ? [] : ((targetOf(draft, edit) as Row | undefined) ?? [])));
  draft.removeRows(added);
  // Removed rows come back from the top down, so that each finds its neighbour.
  for (const edit of edits.filter(({ old }) => old).sort((a, b) => (a.place ?? -1) - (b.place ?? -1))) {
    const section = sectionOf(blueprint, edit);
    const target = targetOf(draft, edit) ?? (section && !edit.new ? restoreRow(draft, section, edit) : undefined);
    for (const [field, raw] of entriesOf(blueprint, edit, edit.old)) target?.put(field, raw);
  }
  for (const section of blueprint.sections) {
    const order = orderIn(edits, section);
    if (order) draft.arrange(section, idsIn(`${order}`));
    if (order || draft.someRows(section).some(({ isAdded }) => isAdded)) draft.fixOrder(section);
  }
}

/** The fields that taking a step back may change. A section's order stands for its rows. */
function fieldsOf(blueprint: Blueprint, { edits }: Step): Field[] {
  const sections = blueprint.sections.filter(
    (each) => orderIn(edits, each) || edits.some(({ list }) => list === each.name),
  );
  const outside = edits.flatMap((edit) => (edit.list ? [] : entriesOf(blueprint, edit, edit.old)));
  return [...outside.map(([field]) => field), ...sections.flatMap((section) => [section.order, ...section.fields])];
}

interface Direction {
  from: Field;
  to: Field;
  /** The keys of what it says. */
  words: { nothing: string; edited: string; done: string };
}

function stepBack(title: string, { from, to, words }: Direction): Move {
  const histories = new Set([from, to]);
  return {
    title,
    needs: noNeeds({ near: histories, changes: histories }),
    run(draft) {
      const steps = parseSteps(draft.raw(from));
      const step = steps.pop();
      if (!step) throw refuse(word(words.nothing));
      draft.need(fieldsOf(draft.blueprint, step));
      const { name, edits } = step;
      const edited = edits.flatMap((edit) => editedSince(draft, edit));
      const warning = word(words.edited, { step: name, values: someOf(edited, 4) });
      // The warning on the status line is the memory of the first press: anything else that happens replaces it.
      if (edited.length > 0 && !draft.raw(draft.blueprint.notice).endsWith(draft.say(warning))) throw refuse(warning);

      const start = draft.snapshot();
      reverse(draft, edits);
      const opposite = editsIn(draft, start, false);
      draft.put(from, writeSteps(steps));
      if (opposite.length > 0) draft.put(to, writeSteps([...parseSteps(draft.raw(to)), { name, edits: opposite }]));
      return { notice: word(words.done, { step: name }) };
    },
  };
}

/** The record of a row's removal in a history's newest step. */
const removalIn = (steps: Step[], id: string | undefined): Edit | undefined =>
  steps[steps.length - 1]?.edits.find((edit) => edit.list && edit.id === id && !edit.new);

/** Only the event of a removal tells what other scripts kept in the row, so that joins its step afterwards. */
function keepingOthers(histories: Field[], { section, id, key, deleted }: EventRow): Move | undefined {
  const others = othersIn(section, deleted?.values ?? new Map(), `${key}_`);
  if (Object.keys(others).length === 0) return undefined;
  return {
    title: "the history of a removed row",
    needs: noNeeds(),
    run(draft) {
      for (const history of histories) {
        const steps = parseSteps(draft.raw(history));
        const old = removalIn(steps, id.toLowerCase())?.old;
        if (!old) continue;
        Object.assign(old, others);
        draft.put(history, writeSteps(steps));
      }
      return {};
    },
  };
}

function install(engine: Engine, redo: string | undefined): void {
  const { blueprint, hooks } = engine;
  const { text, derived } = fieldCalls(engine);
  const { ownName } = blueprint;
  blueprint.ownName = (name) => (name === "redo" && redo) || ownName(name);

  function history(name: string, labelKey: string): Field {
    const field = text(`${name}_history`, OWN_STATE);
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
    const button = addButton(engine, { name: blueprint.ownName(key), section: undefined, label: word(`ui-${key}`) });
    hooks.clicks.set(button, () => stepBack(key, direction));
  }

  const fields = [past, future];
  hooks.history = {
    fields,
    onRemoved: (row) => keepingOthers(fields, row),
    record(draft, start, { step, isWhole = false }) {
      const edits = editsIn(draft, start, isWhole);
      const [steps = [], undone = []] = fields.map((field) => parseSteps(draft.raw(field)));
      // Roll20 may tell every viewer's browser of a deletion, and a move may have removed the same row.
      const isRecorded = (edit: Edit) => !edit.new && (removalIn(steps, edit.id) ?? removalIn(undone, edit.id));
      if (edits.every(isRecorded)) return;
      draft.put(past, writeSteps(trimmed([...steps, { name: step as Text, edits }])));
      draft.put(future, "");
    },
  };
}

/** Adds `act_undo` and `act_redo`, and makes a step of every action and every row that a player deletes. */
export const undo = ({ redo }: { redo?: string } = {}): Feature =>
  ({ name: "undo", install: (engine) => install(engine, redo) }) as Installable;
