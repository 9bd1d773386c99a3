// Generated sheets, played by one or two viewers while Roll20 delays, loses replies and is cut off.
import { expect, onTestFailed, test } from "vitest";
import { SECTIONS, seedsUpTo } from "../random-sheet.ts";
import { Table } from "./table.ts";

const sum = (list) => list.reduce((a, b) => a + b, 0);
const ledgerOf = ({ sheet }) => sheet.get("ledger").split(" ").filter(Boolean);
const entries = (table, kind) => ledgerOf(table).flatMap((entry) => entry.split(`${kind}:`).slice(1));

async function open(seed, cuts) {
  const table = await Table.open(seed, { seats: 1 + (seed % 2), cuts });
  onTestFailed(() => console.log(table.tell()));
  return table;
}

const expectTotalsRight = (table) =>
  table.look((sheet) => {
    for (const { name, section, stored, right } of table.totals) {
      const rows = section ? sheet.rows(section) : [undefined];
      for (const row of rows) expect(stored(sheet, row), name).toBe(right(sheet, row));
    }
  });

/** Every action took effect once, or was refused in a whisper, or was counted in a notice. A cut may lose some. */
function expectEachOnce(table, wasCut) {
  const { sheet, asked, clicks } = table;
  const adds = entries(table, "add");
  expect(adds.filter((tag, place) => !asked.includes(tag) || adds.indexOf(tag) < place)).toEqual([]);
  const notices = sheet.calls.flatMap(({ name, args }) => (name === "setAttrs" && args[0].notice) || []);
  const dropped = sum(notices.map((notice) => Number(/^Roll20 did not answer.*?(\d+)/.exec(notice)?.[1] ?? 0)));
  const whispers = sheet.calls.filter(({ name, args }) => name === "startRoll" && args[0].startsWith("/w gm"));
  const answered = ledgerOf(table).length + dropped + whispers.length;
  if (wasCut) expect(answered).toBeLessThanOrEqual(clicks + asked.length);
  else expect(answered).toBe(clicks + asked.length);
}

function expectRowsRight(table) {
  const gone = new Set([...table.deleted, ...entries(table, "remove")]);
  const living = [...table.added, ...entries(table, "add")].filter((tag) => !gone.has(tag));
  expect(table.tagsStored().sort()).toEqual(living.sort());
}

function expectTypingKept({ sheet, typed }) {
  const rows = SECTIONS.flatMap((name) => sheet.rows(name));
  for (const [tag, [field, value]] of typed) {
    const target = tag ? rows.find((row) => row.get("tag") === tag) : sheet;
    if (target) expect(target.get(field), `${field} of ${tag}`).toBe(value);
  }
}

/** Every input, with the rows in their order. */
const inputsOf = (sheet) => [
  [..."nmf"].map((field) => sheet.get(`top${field}`)),
  ...SECTIONS.map((name) =>
    sheet
      .rows(name)
      .map((row) => ["tag", ...["n", "m", "f", "link"].map((field) => name + field)].map(row.get).join().toLowerCase()),
  ),
];

async function playTurn(table, { types, loses, bursts, most }) {
  table.player = table.dice.pick(table.viewers);
  for (let burst = 0; burst < bursts; burst++) {
    while (table.dice.below(2)) await table.meddle(loses);
    await table.burst(types, most);
  }
}

test.each(seedsUpTo(12))("seed %i: players take turns, and nothing is lost, doubled or wrong", async (seed) => {
  const table = await open(seed, false);
  for (let turn = 0; turn < 4; turn++) {
    const loses = table.dice.below(3) === 0;
    await playTurn(table, { types: true, loses, bursts: 4 });
    await table.quiet();
    expectEachOnce(table, false);
    expectRowsRight(table);
    expectTypingKept(table);
    await expectTotalsRight(table);
  }

  await table.sheet.set("undo_history", "", { source: "api" });
  // Of two rows that a player and the engine add at once, the next opening that writes learns which came first.
  await table.player.reopen();
  const start = await table.look(inputsOf);
  for (let turn = 0; turn < 2; turn++) {
    await playTurn(table, { types: false, loses: false, bursts: 2, most: 2 });
    await table.quiet();
  }
  const end = await table.look(inputsOf);
  for (const [button, state] of Object.entries({ undo: start, redo: end })) {
    for (let presses = 0; table.sheet.get(`${button}_history`) && presses < 20; presses++) {
      table.player = table.dice.pick(table.viewers);
      await table.note(button, () => table.player.click(button));
    }
    expect(await table.look(inputsOf), `after every ${button}`).toEqual(state);
    await expectTotalsRight(table);
  }
});

test.each(seedsUpTo(6))("seed %i: a browser closes at any moment, and one opening repairs it", async (seed) => {
  const table = await open(seed, true);
  for (let turn = 0; turn < 4; turn++) {
    await playTurn(table, { types: true, loses: true, bursts: 3 });
    const crossings = table.crossings;
    await table.cut();
    // A late write can bring back a blank part of a deleted row, and only the browser that closed knew of it.
    const blanks = SECTIONS.flatMap((name) => table.player.rows(name)).filter((row) => !row.get("tag"));
    for (const row of blanks.slice(0, crossings)) await row.remove();
    expectEachOnce(table, true);
    expectRowsRight(table);
    await expectTotalsRight(table);
  }
});
