// Inputs that follow a total, in the same write and the same step as whatever changed that total.
import { type Access, type Acting, playOf } from "../declare/buttons.ts";
import type { Derivation, Field, List } from "../declare/model.ts";
import { needsOf } from "../declare/shapes.ts";
import type { Reaction } from "../run/draft/derive.ts";
import type { Cells, Draft, Row } from "../run/draft/draft.ts";
import type { Engine } from "../run/engine.ts";
import { attempt } from "../run/moves/move.ts";
import { runOf } from "../run/moves/plays.ts";

type React = (draft: Draft, row: Row | undefined, previous: string) => void;

function addReaction(engine: Engine, section: List | undefined, total: Field, access: Access, react: React): void {
  const { derivations } = engine.blueprint;
  const { reads = {}, changes } = access;
  const { near, spans, changes: given, ...more } = needsOf([reads, total], changes, section);
  const gives = [...given];
  if (total?.role !== "derived") throw new Error(`"${total?.name}" is no derived field. For an input, use onEdit.`);
  if (
    more.changesEverywhere.size + more.reshapes.size > 0 ||
    [total, ...gives].some((each) => each.section !== section)
  ) {
    throw new Error(`What follows "${total.name}" can change only fields that are declared beside it.`);
  }

  // A transaction derives more than once, and each change of the total is answered once.
  const answered = new WeakMap<Cells, string>();
  const reaction: Reaction = {
    title: `change of "${total.name}"`,
    declaredAt: engine.here(),
    ...{ section, near, spans, gives, uses: reads, compute: () => [] },
    react(draft, row) {
      const cells = row ?? draft;
      const previous = answered.get(cells) ?? (cells.stored.get(total) as string);
      answered.set(cells, cells.raw(total));
      // A move that sets the input itself, such as an import or Undo, knows better.
      if (!gives.some((field) => cells.assigned.has(field))) react(draft, row, previous);
    },
  };

  // The totals that read those inputs have been derived by now, and so run again.
  const changed = new Set(gives);
  const again = derivations.filter((each: Derivation) => {
    const isDue = [each.near, ...each.spans.map(({ fields }) => fields)].some((set) =>
      [...set].some((field) => changed.has(field)),
    );
    if (isDue) for (const field of each.gives) changed.add(field);
    return isDue;
  });
  if (changed.has(total)) throw new Error(`"${total.name}" is derived from a field that would follow it.`);
  derivations.push(reaction, ...again.map((each) => ({ ...each })));
}

export function onChange(engine: Engine, section: List | undefined, total: Field, access: Access, fn: Acting): void {
  const play = playOf(engine, `change of "${total?.name}"`, section, access, fn);
  addReaction(engine, section, total, access, (draft, row, previous) => {
    if ((row ?? draft).raw(total) === previous) return;
    const { notice } = attempt(draft, () => runOf(play, [total.decode(previous)])(draft, row));
    if (notice !== undefined) draft.put(draft.blueprint.notice, notice);
  });
}

/** The input holds the total, until a player types something else into it. Blanking it gives it back to the total. */
export function suggest(engine: Engine, section: List | undefined, input: Field, total: Field): void {
  addReaction(engine, section, total, { changes: input }, (draft, row, previous) => {
    const cells = row ?? draft;
    const typed = cells.raw(input).trim();
    const isUntouched = typed === previous || (input.isValid(typed) && input.decode(typed) === total.decode(previous));
    if (!typed || (isUntouched && cells.raw(total) !== previous)) cells.put(input, cells.raw(total));
  });
}
