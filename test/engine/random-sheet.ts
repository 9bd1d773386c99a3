// Generates fields, rows, links and totals, and beside each total a plain function that says what it should be.
import { seededRandom } from "../../src/harness/dice/roller.ts";

export const SECTIONS = ["a", "b", "c"];
export const TYPED = [0, 1, 2, 7, "", "x"];

/** `SEEDS=5000` runs that many, and `SEEDS=17-17` only those. */
export function seedsUpTo(count) {
  const [last, first = 1] = `${process.env.SEEDS ?? count}`.split("-").map(Number).reverse();
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export function chance(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  return { below, pick, some: (most, make) => Array.from({ length: 1 + below(most) }, make) };
}

/** Depends on every value, and on their order. */
export const digest = (values) =>
  [...JSON.stringify(values)].reduce((sum, mark) => (sum * 31 + mark.charCodeAt(0)) % 9973, 0);

/** `use` is what the engine is given. `plain(sheet, row)` works the same out from what is stored. */
const input = (use, read) => ({ use, plain: (sheet, row) => read((use.section ? row : sheet).get(use.name), sheet) });

const idOf = (row) => row.id.toLowerCase();

export function randomTotals(s, { below, pick, some }) {
  const scopeOf = (calls, id) => {
    const inputs = [calls.whole(`${id}n`, { max: 9, initial: below(2) }), calls.whole(`${id}m`, { max: 9 })];
    const flag = calls.flag(`${id}f`, { initial: below(3) === 0 });
    const ticked = input(flag, (raw) => !["", "0"].includes(raw));
    const fields = [...inputs.map((each) => input(each, (raw) => Number(raw) || 0)), ticked];
    return { calls, id, inputs, flag, fields, filters: [ticked] };
  };
  const top = scopeOf(s, "top");
  const lists = SECTIONS.map((name) => scopeOf(s.section(name), name));
  const links = lists.map((from) => {
    const to = pick(lists);
    const find = (raw, sheet) => sheet.rows(to.id).find((row) => idOf(row) === raw.toLowerCase());
    const use = from.calls.link(`${from.id}link`, to.calls);
    const link = input(use, (raw, sheet) => (find(raw, sheet) ? raw.toLowerCase() : ""));
    from.filters.push(link);
    from.fields.push(link);
    return { from, to, link, target: input(use, find).plain };
  });

  function source(scope, depth = 2) {
    const list = pick(lists);
    const { from, to, link, target } = pick(links);
    const through = (inner, make) => () => make(source(inner, depth - 1));
    const makers = [
      () => pick(scope.fields),
      () => pick(scope.fields),
      () => pick(top.fields),
      () => ({ use: list.calls.count, plain: (sheet) => sheet.rows(list.id).length }),
      depth > 0 &&
        through(list, ({ use, plain }) => ({
          use: list.calls.all(use),
          plain: (sheet) => sheet.rows(list.id).map((row) => plain(sheet, row)),
        })),
      depth > 0 &&
        through(list, ({ use, plain }, filter = pick(list.filters)) => ({
          use: list.calls.where(filter.use).all({ value: use }),
          plain: (sheet) =>
            sheet
              .rows(list.id)
              .filter((row) => filter.plain(sheet, row))
              .map((row) => ({ value: plain(sheet, row), id: idOf(row) })),
        })),
      depth > 0 &&
        scope === from &&
        through(to, ({ use, plain }) => ({
          use: link.use.to([use]),
          plain: (sheet, row) => target(sheet, row) && [plain(sheet, target(sheet, row))],
        })),
      depth > 0 &&
        scope === to &&
        through(from, ({ use, plain }) => ({
          use: link.use.from(use),
          plain: (sheet, row) =>
            sheet
              .rows(from.id)
              .filter((each) => link.plain(sheet, each) === idOf(row))
              .map((each) => plain(sheet, each)),
        })),
    ];
    return pick(makers.filter(Boolean))();
  }

  const totals = Array.from({ length: 10 }, (_, index) => {
    const scope = pick([top, ...lists]);
    const parts = some(2, () => source(scope));
    const isFlag = below(4) === 0;
    const compute = (v) => (isFlag ? digest(v) % 2 === 0 : digest(v));
    const use = scope.calls.derived(`d${index}`, { all: parts.map((part) => part.use) }, compute);
    // Each total is checked on its own, so another may take it as stored.
    const stored = input(use, (raw) => (isFlag ? raw === "1" : Number(raw)));
    scope.fields.push(stored);
    if (isFlag && scope !== top) scope.filters.push(stored);
    const right = (sheet, row) => compute({ all: parts.map(({ plain }) => plain(sheet, row)) });
    return { name: use.name, section: use.section?.name, stored: stored.plain, right };
  });
  return { top, lists, source, totals };
}
