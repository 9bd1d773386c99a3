// On random declarations and random play, the narrow reads of each event give what recomputing everything gives.
import { expect, test } from "vitest";
import { transfer, undo } from "../../src/engine/index.ts";
import { flipped, unknowns } from "../support/editions.ts";
import { writesDuring } from "../support/play.ts";
import { chance, digest, randomTotals, SECTIONS, seedsUpTo, TYPED } from "./random-sheet.ts";
import { play } from "./support.ts";

function randomSheet(s, seed) {
  s.use(undo(), transfer());
  const dice = chance(seed);
  const { pick } = dice;
  const { top, lists, source } = randomTotals(s, dice);
  for (const scope of [top, ...lists]) {
    const list = pick(lists);
    const access = (changes) => ({ reads: { seen: source(scope).use }, changes });
    const [n, rows] = [pick(list.inputs), list.calls.where(pick(list.filters).use)];
    const digit = (v) => digest(v) % 10;
    scope.calls.action("set", access({ own: pick(scope.inputs), outer: top.flag }), (v) => ({
      own: digit(v),
      outer: !v.outer,
    }));
    scope.calls.action("add", access({ rows: list.calls.added({ n, flag: list.flag }) }), (v) => ({
      rows: [{ n: digit(v), flag: digit(v) > 4 }],
    }));
    scope.calls.action("shift", access({ rows: pick([rows, list.calls]).all({ n }) }), (v) => ({
      rows: [
        ...v.rows.slice(1).map(({ id }) => ({ id, n: digit(v) })),
        ...v.rows.slice(2, 3).map(({ id }) => ({ copyOf: id })),
      ],
    }));
    scope.calls.action("flip", access({ flags: list.calls.all(list.flag) }), (v) => ({
      flags: v.flags.map((flag) => !flag),
    }));
    if (scope !== top) scope.calls.action("drop", access({ gone: scope.calls.removed }), () => ({ gone: true }));
  }
}

function randomAct(sheet, { pick, below }) {
  const name = pick(SECTIONS);
  const row = pick(sheet.rows(name));
  const edit = (target, id) => target.set(id + pick(["n", "m", "f"]), pick(TYPED));
  const click = (target, more) => target.click(pick(["set", "add", "shift", "flip", ...more]));
  const inRow = [
    () => edit(row, name),
    () => edit(row, name),
    () => row.set(`${name}link`, pick([...SECTIONS.flatMap((each) => sheet.rows(each).map(({ id }) => id)), ""])),
    () => click(row, ["drop"]),
    () => (below(2) ? row.remove() : sheet.reorder(name, [row])),
  ];
  const outside = [
    () => edit(sheet, "top"),
    () => click(sheet, ["undo", "undo", "undo", "redo", "redo", "export", "import"]),
    () => sheet.addRow(name, { [name + pick(["n", "f"])]: 1 }),
  ];
  return pick([...outside, ...(row ? inRow : [])])();
}

test.each(seedsUpTo(40))("after any play on random sheet %i, opening it finds nothing to repair", async (seed) => {
  const quirks = seed % 3 === 0 ? flipped(unknowns) : {};
  const sheet = await play((s) => randomSheet(s, seed), { seed, quirks, limits: { calls: 1e6, depth: 1e6 } });
  const dice = chance(-seed);
  for (let burst = 0; burst < 25; burst++) {
    for (const { reason } of await Promise.allSettled(dice.some(seed % 2 ? 1 : 4, () => randomAct(sheet, dice)))) {
      // An earlier action of the burst may have taken the row away.
      if (reason && !/is no longer on the sheet/.test(reason.message)) throw reason;
    }
    expect(await writesDuring(sheet, () => sheet.reopen())).toEqual([]);
  }
  expect(sheet.errors).toEqual([]);
});
