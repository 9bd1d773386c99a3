// A generated sheet with each kind of move. Every move also signs a ledger, in the same write as its effect.
import { accept, macro, rollThen, undo } from "../../../src/engine/index.ts";
import { chance, digest, randomTotals } from "../random-sheet.ts";

export function simulatedSheet(s, seed) {
  s.use(undo());
  const dice = chance(seed);
  const { top, lists, source, totals } = randomTotals(s, dice);
  const ledger = s.text("ledger", { state: true });
  const access = (scope, changes, reads) => ({
    reads: { seen: source(scope).use, ...reads },
    changes: { ledger, ...changes },
  });
  const signed = (v, entry, changes) => ({ ...changes, ledger: `${v.ledger} ${entry}` });
  const digit = (v) => digest([v.seen, v.ledger]) % 10;
  const die = macro`&{template:default} {{die=[[1d9]]}}`;

  for (const list of lists) list.tag = list.calls.text("tag");
  for (const scope of [top, ...lists]) {
    const own = { n: scope.inputs[0], flag: top.flag };
    scope.calls.action("set", access(scope, own), (v) => signed(v, "set", { n: digit(v), flag: !v.flag }));
    scope.calls.roll("try", access(scope, own), (v) =>
      rollThen(die, (rolls) => signed(v, "try", { n: rolls.die.result })),
    );
  }
  for (const list of lists) {
    list.calls.action("remove", access(list, { gone: list.calls.removed }, { tag: list.tag }), (v) =>
      signed(v, `remove:${v.tag}`, { gone: true }),
    );
  }

  /** Declares a move that adds a row with the tag that its event brings. */
  function adding(declare, tagOf, more = {}) {
    const list = dice.pick(lists);
    const rows = list.calls.added({ tag: list.tag, n: list.inputs[0], flag: list.flag });
    return declare(access(top, { rows, ...more }), (v, given) => {
      const row = { tag: tagOf(given), n: digit(v), flag: digit(v) > 4 };
      const blanked = Object.fromEntries(Object.keys(more).map((key) => [key, ""]));
      return accept(signed(v, `add:${row.tag}`, { rows: [row], ...blanked }), { step: "adding" });
    });
  }
  const order = s.text("order", { state: true });
  adding((...given) => s.onEdit(order, ...given), String, { order });
  adding(s.onDrop, ({ name, content, data }) => (content === name && data.Tag === name ? name : "mixed"));
  adding(
    (...given) => s.cardAction("gift", ...given),
    ({ payload }) => payload[0],
  );
  return totals;
}
