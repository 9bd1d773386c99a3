// On random declarations and random play, the narrow reads of each event give what recomputing everything gives.
import { expect, test } from "vitest";
import { transfer, undo } from "../../src/engine/index.ts";
import { seededRandom } from "../../src/harness/dice/roller.ts";
import { flipped, unknowns } from "../support/editions.ts";
import { writesDuring } from "../support/play.ts";
import { play } from "./support.ts";

const SECTIONS = ["a", "b", "c"];
const TYPED = [0, 1, 2, 7, "", "x"];

function chance(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  return { below, pick, some: (most, make) => Array.from({ length: 1 + below(most) }, make) };
}

/** Depends on every value, and on their order. */
const digest = (values) => [...JSON.stringify(values)].reduce((sum, mark) => (sum * 31 + mark.charCodeAt(0)) % 9973, 0);

function randomSheet(s, seed) {
  const { below, pick, some } = chance(seed);
  s.use(undo(), transfer());
  const scopeOf = (calls, id) => {
    const inputs = [calls.whole(`${id}n`, { max: 9, initial: below(2) }), calls.whole(`${id}m`, { max: 9 })];
    const flag = calls.flag(`${id}f`, { initial: below(3) === 0 });
    return { calls, id, inputs, flag, fields: [...inputs, flag], filters: [flag] };
  };
  const top = scopeOf(s, "top");
  const lists = SECTIONS.map((name) => scopeOf(s.section(name), name));
  const links = lists.map((from) => {
    const to = pick(lists);
    const link = from.calls.link(`${from.id}link`, to.calls);
    from.filters.push(link);
    from.fields.push(link);
    return { from, to, link };
  });

  function source(scope, depth = 2) {
    const list = pick(lists);
    const { from, to, link } = pick(links);
    const makers = [
      () => pick(scope.fields),
      () => pick(scope.fields),
      () => pick(top.fields),
      () => list.calls.count,
      depth > 0 && (() => list.calls.all(source(list, depth - 1))),
      depth > 0 && (() => list.calls.where(pick(list.filters)).all({ value: source(list, depth - 1) })),
      depth > 0 && scope === from && (() => link.to([source(to, depth - 1)])),
      depth > 0 && scope === to && (() => link.from(source(from, depth - 1))),
    ];
    return pick(makers.filter(Boolean))();
  }

  for (let index = 0; index < 10; index++) {
    const scope = pick([top, ...lists]);
    const uses = { all: some(2, () => source(scope)) };
    const isFlag = below(4) === 0;
    const field = scope.calls.derived(`d${index}`, uses, (v) => (isFlag ? digest(v) % 2 === 0 : digest(v)));
    scope.fields.push(field);
    if (isFlag && scope !== top) scope.filters.push(field);
  }

  for (const scope of [top, ...lists]) {
    const list = pick(lists);
    const access = (changes) => ({ reads: { seen: source(scope) }, changes });
    const [n, rows] = [pick(list.inputs), list.calls.where(pick(list.filters))];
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

const seeds = Array.from({ length: Number(process.env.SEEDS ?? 40) }, (_, seed) => seed + 1);

test.each(seeds)("after any play on random sheet %i, opening it finds nothing to repair", async (seed) => {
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
