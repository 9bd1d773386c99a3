// A roll that runs a function. Only a roll button can be dragged to the macro bar, so it calls a hidden action.
// Roll20 may not fill in an attribute inside such a call, so the whole call is stored, with the character's id.
import { type Access, type Acting, addButton, buttonFor } from "../declare/buttons.ts";
import { fieldCalls } from "../declare/fields.ts";
import { type Macro, macro } from "../declare/macro.ts";
import { everyField, type Field, type List, type Play } from "../declare/model.ts";
import { refuse } from "../declare/results.ts";
import { allNeeds, noNeeds } from "../declare/shapes.ts";
import { word } from "../declare/text.ts";
import type { Character } from "../run/character.ts";
import type { Engine } from "../run/engine.ts";
import type { Move, Run } from "../run/moves/move.ts";
import { moveOf, wrapped } from "../run/moves/plays.ts";

const INTERNAL = { internal: true };
const CHARACTER = { source: "character" } as const;

/** The start of a row's button's name in a call from chat. It is blank until the row is stored. */
function rowCall(engine: Engine, section: List): Field {
  const start = (id: string) => macro.raw(id && `repeating_${section.name}_${id}_row-`);
  return (
    section.fields.find(({ name }) => name === engine.blueprint.ownName("row_call")) ??
    fieldCalls(engine, section).derived("row_call", { source: "id", section }, start, INTERNAL)
  );
}

/**
 * Roll20 does not say which row a roll button is in, and one that was never edited has no stored call. Such a row holds
 * its defaults, so the roll plays in a new one, which is kept if the roll changes it.
 */
function inBlankRow(play: Play, section: List, call: Field, character: Character): Move {
  const move = moveOf(play, section, { characterId: character.id });
  // The press may have come straight after a row's first edit, and before its call was stored.
  const isEarly =
    [...character.onItsWay.keys()].some((name) => name.endsWith(`_${call.name.toLowerCase()}`)) ||
    [...character.edits.values()].some(({ row }) => row?.section === section);
  const withRow =
    (run: Run): Run =>
    (draft) => {
      if (isEarly) throw refuse(word("press-again"));
      // A stored row has no call either, if an older sheet or another script made it.
      if (draft.rows(section).some((row) => !row.raw(call).startsWith("%"))) {
        draft.need([...everyField(draft.blueprint), section.order]);
        draft.repairs = true;
        throw refuse(word("press-again"));
      }
      const row = draft.addRow(section);
      const outcome = run(draft, row);
      draft.forgetIfBlank(row);
      return outcome;
    };
  const rows = noNeeds({ spans: [{ section, fields: new Set([call]) }], reshapes: new Set([section]) });
  return { ...move, needs: allNeeds([move.needs, rows]), run: wrapped(move.run, withRow) };
}

export function workerRoll(engine: Engine, section: List | undefined, name: string, access: Access, fn: Acting): Macro {
  const twin = `${name.replaceAll("_", "-")}-roll`.toLowerCase();
  const outer = section ? `${section.name}-${twin}` : twin;
  const button = { ...buttonFor(engine, "roll", name, section, access, fn), hidden: true };
  const callTo = (id: string, start = "") => macro.raw(`%{${id}|${start}${outer}}`);
  const outerCall = fieldCalls(engine).derived(`${outer}-call`, CHARACTER, callTo, INTERNAL);
  if (!section) {
    addButton(engine, { ...button, name: outer });
    return macro.raw(`@{${outerCall.name}}`);
  }

  const callInRow = ([id, start]: [string, Macro]) =>
    start.code[0] ? callTo(id, start.code[0]) : macro.raw(`@{${outerCall.name}}`);
  const uses = [CHARACTER, rowCall(engine, section)];
  const call = fieldCalls(engine, section).derived(`${twin}-row-call`, uses, callInRow, INTERNAL);
  addButton(engine, { ...button, name: `row-${outer}` });
  const inBlank = addButton(engine, { ...button, name: outer, section: undefined, whispers: true });
  engine.hooks.clicks.set(inBlank, (character) => inBlankRow(button.play, section, call, character));
  return macro.raw(`@{${call.name}}`);
}
