import { expect, test } from "vitest";
import { html, inEveryEdition, openBuilt, openSource } from "../support/editions.ts";
import {
  addOrb,
  callsDuring,
  clickTimes,
  expectSettled,
  expectValues,
  manyOrbs,
  namesIn,
  pointsOf,
  wield,
  writesDuring,
} from "../support/play.ts";

async function expectTwoCalls(sheet, action, { reads, writes }) {
  const before = sheet.attrs();
  const [get, set, ...more] = await callsDuring(sheet, action);
  expect([get.name, set.name, set.args[1], more]).toEqual(["getAttrs", "setAttrs", { silent: true }, []]);
  expect(get.args[0].length).toBeLessThanOrEqual(reads);
  expect(Object.keys(set.args[0]).length).toBeLessThanOrEqual(writes);
  const stored = new Map(Object.entries(before).map(([name, value]) => [name.toLowerCase(), value]));
  expect(Object.entries(set.args[0]).filter(([name, value]) => stored.get(name) === value)).toEqual([]);
}

inEveryEdition((open) => {
  test("every advance click is two calls, however many rows there are", async () => {
    const sheet = await open({ attrs: { ...manyOrbs(50), xp: 250, free_advances: 1, advancing: 1, might: 7 } });
    await sheet.addRow("traits", { name: "Bold" });
    for (const [track, count] of [
      ["trait", 15],
      ["extras", 15],
      ["skill", 21],
    ]) {
      for (let click = 0; click < count; click++) {
        await expectTwoCalls(sheet, () => sheet.click(`advance_${track}`), { reads: 60, writes: 18 });
      }
    }
    expectValues(sheet, { xp: 0, skill_rank: "Legendary" });
  });

  test("an edit to a loose orb is two calls, however many rows there are", async () => {
    const sheet = await open({ attrs: manyOrbs(50) });
    await wield(sheet, [1, 0, 0, 0]);
    for (const orb of [sheet.rows("orbs")[7], await sheet.addRow("orbs")]) {
      await expectTwoCalls(sheet, () => orb.set("wind", 3), { reads: 30, writes: 18 });
      await expectTwoCalls(sheet, () => orb.set("name", "Gust"), { reads: 30, writes: 1 });
    }
  });

  test("Forge and Copy read no other row", async () => {
    const sheet = await open({ attrs: { ...manyOrbs(50), forge_ratio: "1:0:0:0" } });
    await expectTwoCalls(sheet, () => sheet.click("forge_orb"), { reads: 30, writes: 30 });
    await expectTwoCalls(sheet, () => sheet.rows("orbs")[0].click("copy"), { reads: 32, writes: 30 });
  });

  test("a change event that changed nothing does nothing", async () => {
    const sheet = await open({ attrs: { skill_advances: 7 } });
    const { orb } = await wield(sheet, [1, 0, 0, 0]);
    for (const name of ["skill_rank", "skill_advances", "xp", "tab", "health_max", `repeating_orbs_${orb.id}_fire`]) {
      expect(await writesDuring(sheet, () => sheet.fire(`change:${name}`))).toEqual([]);
    }
  });

  test("a refusal that is already shown writes nothing", async () => {
    const sheet = await open();
    expect(await writesDuring(sheet, () => clickTimes(sheet, "undo", 2))).toEqual([
      { notice: "There is nothing to undo." },
    ]);
  });

  test("ten fast clicks give what ten slow clicks give, with two characters open", async () => {
    const attrs = { xp: 100, advancing: 1 };
    const slow = await open({ attrs });
    for (let click = 0; click < 10; click++) await slow.click("advance_skill");
    const fast = await open({ attrs });
    const other = await fast.openCharacter({ attrs });
    await Promise.all(
      Array.from({ length: 10 }).flatMap(() => [fast.click("advance_skill"), other.click("advance_trait")]),
    );
    expect(fast.attrs()).toEqual(slow.attrs());
    expectValues(other, { trait_advances: 10, skill_advances: 0, xp: 50 });
  });

  test("an action unanswered for 5 s is abandoned at the next event, and its late reply ignored", async () => {
    const sheet = await open({ attrs: { xp: 50, advancing: 1 }, timerWait: 0 });
    const held = sheet.holdReply("getAttrs");
    await sheet.click("advance_skill");
    await sheet.tick(4900);
    await sheet.click("advance_skill");
    expect(sheet.get("skill_advances")).toBe("0");
    await sheet.tick(100);
    await sheet.click("advance_skill");
    expect(sheet.get("skill_advances")).toBe("2");
    expect(await callsDuring(sheet, () => held.release())).toEqual([]);
  });

  test("clicks that waited behind a lost reply are dropped with a notice, and edits are not", async () => {
    const sheet = await open({ attrs: { xp: 50, advancing: 1 }, timerWait: 0 });
    sheet.holdReply("getAttrs");
    await clickTimes(sheet, "advance_skill", 3);
    await sheet.set("lore", 1);
    await sheet.tick(120_000);
    await sheet.set("might", 2);
    expectValues(sheet, { skill_advances: 0, might_total: 2, lore_total: 1 });
    expect(sheet.get("notice")).toBe("Roll20 did not answer, so clicks were dropped: 3.");
  });

  test.each(["getSectionIDs", "getAttrs", "setAttrs"])(
    "a deletion whose %s reply is lost can be undone",
    async (call) => {
      const sheet = await open({ timerWait: 0 });
      await sheet.click("end_chapter");
      const trait = await sheet.addRow("traits", { name: "Bold" });
      sheet.holdReply(call);
      await trait.remove();
      await sheet.tick(6000);
      await sheet.click("undo");
      expect(namesIn(sheet, "traits")).toEqual(["Bold"]);
      expectValues(sheet, { chapter: 1, undo_label: "Undo ending chapter 1" });
    },
  );

  test("an action whose read is overtaken by an edit starts again", async () => {
    const sheet = await open({ attrs: { xp: 10, advancing: 1 }, timerWait: 0 });
    const read = sheet.holdReply("getAttrs");
    await sheet.click("advance_skill");
    await sheet.set("xp", 50);
    await read.release();
    expectValues(sheet, { xp: 45, skill_advances: 1 });
  });

  test("what a player types while a write is on its way is kept", async () => {
    const sheet = await open({ attrs: { xp: 10, advancing: 1 }, timerWait: 0 });
    const write = sheet.holdCall("setAttrs");
    await sheet.click("advance_skill");
    await sheet.set("xp", 50);
    await write.release();
    expectValues(sheet, { xp: 50, skill_advances: 1 });
    await expectSettled(sheet);
  });

  test("one character's stall does not hold up another", async () => {
    const sheet = await open();
    const other = await sheet.openCharacter();
    sheet.holdReply("getAttrs");
    await sheet.click("end_chapter");
    await other.click("end_chapter");
    expect([sheet.get("chapter"), other.get("chapter")]).toEqual(["0", "1"]);
  });

  test("a row deleted while its edit is in flight stays deleted, and can be undone", async () => {
    const sheet = await open();
    const { orb } = await wield(sheet, [1, 0, 0, 0]);
    await Promise.all([orb.set("fire", 6), orb.remove()]);
    expect([sheet.rows("orbs"), sheet.get("power")]).toEqual([[], "0"]);
    await expectSettled(sheet);
    await sheet.click("undo");
    expect(sheet.get("power")).toBe("4");
  });

  test("a row is removed again when a write crosses its deletion", async () => {
    const sheet = await open();
    const orb = await addOrb(sheet, [1, 0, 0, 0]);
    const write = sheet.holdCall("setAttrs");
    await orb.set("fire", 6);
    await orb.remove();
    await write.release();
    expect(sheet.calls.at(-1).name).toBe("removeRepeatingRow");
    expect(Object.keys(sheet.attrs()).filter((name) => name.startsWith("repeating_"))).toEqual([]);
  });

  test.each([0, 1])("no point is lost or doubled when a merge crosses the deletion of orb %i", async (index) => {
    const sheet = await open();
    const orbs = [
      await addOrb(sheet, [1, 0, 0, 0], { selected: 1 }),
      await addOrb(sheet, [0, 2, 0, 0], { selected: 1 }),
    ];
    const write = sheet.holdCall("setAttrs");
    await sheet.click("merge_orbs");
    await orbs[index].remove();
    await write.release();
    await clickTimes(sheet, "undo", 2);
    expect(sheet.rows("orbs").map(pointsOf)).toEqual([
      [1, 0, 0, 0],
      [0, 2, 0, 0],
    ]);
  });

  test("a row that another player's undo brings back works again", async () => {
    const sheet = await open();
    const orb = await addOrb(sheet, [1, 0, 0, 0]);
    await orb.remove();
    await sheet.tick(5000);
    await sheet.set(`repeating_orbs_${orb.id}_fire`, 3, { source: "api" });
    expect(sheet.rows("orbs")[0].get("tier")).toBe("2");
  });
});

test.each([openSource, openBuilt])(
  "the first open stores only what must exist, and later opens nothing",
  async (open) => {
    const sheet = await open();
    expect(sheet.attrs()).toMatchObject({ sheet_format: "1", health: "6", health_max: "6" });
    const writes = sheet.calls.filter(({ name }) => name === "setAttrs").map(({ args }) => Object.keys(args[0]).sort());
    const calls = [...html.matchAll(/name="attr_([\w-]+-roll-call)"/g)].map(([, name]) => name);
    expect(writes).toEqual([["character_chat", "health", "health_max", "sheet_format", ...calls].sort()]);
    await expectSettled(sheet);
  },
);

test("the workers keep their own defaults, where no HTML gives any", async () => {
  const sheet = await openSource({ defaults: {} });
  await sheet.click("end_chapter");
  await sheet.set("might", 2);
  expectValues(sheet, { health: 6, chapter: 1, skill_note: "4 unspent" });
  expect((await sheet.addRow("orbs", { earth: 1 })).get("ratio")).toBe("1:1:0:0");
});

test("a burst of empty change events costs one repair, and writes nothing", async () => {
  const sheet = await openSource({ attrs: manyOrbs(20), quirks: { openFiresBlankChanges: true } });
  const calls = await callsDuring(sheet, () => sheet.reopen());
  expect(calls.filter(({ name }) => name.endsWith("Attrs")).length).toBeLessThanOrEqual(3);
  expect(calls.map(({ name }) => name)).not.toContain("setAttrs");
});

test("a handler that throws blocks nothing", async () => {
  const broken = () => {
    throw new Error("No ids today");
  };
  const sheet = await openSource({
    attrs: { forge_ratio: "1:0:0:0" },
    strict: false,
    wrap: (globals) => ({ ...globals, generateRowID: broken }),
  });
  await Promise.all([sheet.click("forge_orb"), sheet.click("end_chapter")]);
  expect(sheet.errors.map(({ message }) => message)).toEqual([expect.stringContaining("No ids today")]);
  expect(sheet.get("chapter")).toBe("1");
});

test("a row id that Roll20 gives twice is not used twice", async () => {
  const ids = ["-Aa", "-aA", "-Aa", "-Bb"];
  const attrs = { transfer: '{"format": 1, "repeating_traits": [{"name": "One"}, {"name": "Two"}]}' };
  const sheet = await openSource({ attrs, wrap: (globals) => ({ ...globals, generateRowID: () => ids.shift() }) });
  await sheet.click("import");
  expect(namesIn(sheet, "traits")).toEqual(["One", "Two"]);
});

test("a deletion is one step even if every viewer's browser handles it", async () => {
  const sheet = await openBuilt({ quirks: { otherViewersRunHandlers: true } });
  await sheet.set("skill_rank", "Good");
  await (await sheet.addRow("traits", { name: "Bold" })).remove();
  await sheet.click("undo");
  expect(namesIn(sheet, "traits")).toEqual(["Bold"]);
  expectValues(sheet, { undo_label: "", skill_advances: 3 });
});

test("a deletion that another browser has already recorded is not recorded again", async () => {
  const first = await openSource();
  const trait = await first.addRow("traits", { name: "Bold" });
  await trait.remove();
  const sheet = await openSource({ attrs: first.attrs() });
  const row = `repeating_traits_${trait.id}`;
  await sheet.fire("remove:repeating_traits", { sourceAttribute: row, removedInfo: { [`${row}_name`]: "Bold" } });
  expect(sheet.get("undo_history")).toBe(first.get("undo_history"));
});
