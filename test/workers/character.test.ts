import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { expectRefusal, expectSettled, expectValues } from "../support/play.ts";

inEveryEdition((open) => {
  test("a number stays as it was typed", async () => {
    const sheet = await open();
    for (const typed of [" 3 ", "+3", "03", "3.0", "3,0"]) {
      await sheet.set("skill_advances", typed);
      expectValues(sheet, { skill_advances: typed, skill_rank: "Good", skill_advances_problem: "" });
    }
    await sheet.set("skill_advances", " ");
    expectValues(sheet, { skill_rank: "Poor", skill_advances_problem: "" });
    await sheet.set("xp", "+3");
    await sheet.click("end_chapter");
    expect(sheet.get("xp")).toBe("+3");
  });

  test("a notice and an export do not stay on show as if current", async () => {
    const sheet = await open();
    await sheet.click("export");
    await sheet.set("tab", "orbs");
    expect([sheet.get("notice"), sheet.get("transfer_age")]).toEqual(["", expect.not.stringMatching("old")]);
    await sheet.set("concept", "Pilot");
    expectValues(sheet, { transfer_age: "old" });
  });

  test("traits and extras are counted against their slots", async () => {
    const sheet = await open();
    const trait = await sheet.addRow("traits", { name: "Stubborn", text: "Always" });
    await sheet.addRow("extras", { used: 1 });
    await sheet.addRow("extras", { text: "A magpie" });
    expectValues(sheet, {
      trait_count: 1,
      trait_note: "1 unspent",
      extras_count: 2,
      extras_warning: "1 over the limit",
    });
    await trait.remove();
    expectValues(sheet, { trait_count: 0, trait_note: "2 unspent" });
    await expectSettled(sheet);
  });

  test("opening repairs every derived value", async () => {
    const sheet = await open({
      attrs: {
        skill_advances: 3,
        skill_level: 9,
        speed: 7,
        health_max: 1,
        traits_roster: "-gone",
        "repeating_orbs_-A_tier": 7,
      },
    });
    expectValues(sheet, { skill_level: 2, speed: 0, health_max: 6, trait_count: 0 });
    expect(sheet.rows("orbs")[0].get("tier")).toBe("1");
    await expectSettled(sheet);
  });

  test("the roll options store ids, and derive their macros", async () => {
    const sheet = await open();
    await sheet.set("modifier", "-2");
    await sheet.set("whisper", "always");
    expectValues(sheet, { modifier_macro: -2, whisper_macro: "/w gm" });
    await sheet.set("modifier", "ask");
    await sheet.set("whisper", " ASK ", { source: "api" });
    expect(sheet.get("modifier_macro")).toMatch(/^\?\{Modifier\|0\|1\|.*\|-6\}$/);
    expect(sheet.get("whisper_macro")).toBe("?{Who sees it|Everyone,|Only the GM,/w gm}");
    await sheet.set("modifier", "[[1d100]]", { source: "api" });
    await sheet.set("whisper", "never");
    expectValues(sheet, { modifier_macro: 0, whisper_macro: "" });
  });
});

test("a bad number stays too, with a message, and counts as 0 or the nearest limit", async () => {
  const sheet = await openSource();
  for (const [typed, level] of [
    ["abc", 0],
    ["1.5", 0],
    ["3x", 0],
    ["1e2", 0],
    ["22", 6],
    ["-4", 0],
  ]) {
    await sheet.set("skill_advances", typed);
    expectValues(sheet, { skill_advances: typed, skill_level: level });
    expect(sheet.get("skill_advances_problem")).toBe("Enter a whole number from 0 to 21.");
  }
  await expectSettled(sheet);
});

test.each([
  ["xp", "end_chapter", "XP must be a whole number from 0 to 9999."],
  ["chapter", "end_chapter", "Chapters ended must be a whole number from 0 to 9999."],
  ["free_advances", "end_chapter", "Free advances must be a whole number from 0 to 9999."],
  ["xp", "advance_skill", "XP must be a whole number from 0 to 9999."],
  ["free_advances", "advance_skill", "Free advances must be a whole number from 0 to 9999."],
  ["skill_advances", "advance_skill", "Advances in Skills must be a whole number from 0 to 21."],
])("a bad %s makes %s refuse", async (name, button, reason) => {
  for (const typed of ["12x", "10000"]) {
    const sheet = await openSource({ attrs: { advancing: 1, xp: 50, [name]: typed } });
    await expectRefusal(sheet, () => sheet.click(button), reason);
  }
});

test.each([
  ["6", ""],
  ["7", "Health is above its maximum of 6."],
  ["-2", "Enter a whole number from 0 to 999."],
  ["12x", "Enter a whole number from 0 to 999."],
])("a health of %s says %j, and ending the chapter restores it", async (health, health_problem) => {
  const sheet = await openSource();
  await sheet.set("health", health);
  expectValues(sheet, { health, health_problem });
  await sheet.click("end_chapter");
  expectValues(sheet, { health: 6, health_problem: "", chapter: 1 });
  await sheet.click("undo");
  expectValues(sheet, { health });
});

test("a name that Roll20 may choke on is warned of", async () => {
  const sheet = await openSource();
  for (const name of ["a|b", "a}", "Ada {the Bold"]) {
    await sheet.set("character_name", name);
    expect(sheet.get("character_name_warning")).toMatch(name.startsWith("Ada") ? /^$/ : /may break rolls/);
  }
});

test("a free advance spends no XP, so bad XP does not stop it", async () => {
  const sheet = await openSource({ attrs: { advancing: 1, free_advances: 1, xp: "abc" } });
  await sheet.click("advance_skill");
  expectValues(sheet, { skill_advances: 1, xp: "abc" });
});

test("skills are summed against their budget, which warns and never blocks", async () => {
  const sheet = await openSource();
  await sheet.set("might", 3);
  await sheet.set("craft", 1);
  expectValues(sheet, { skill_spent: 4, might_total: 3, skill_note: "2 unspent", skill_warning: "" });
  await sheet.set("lore", 2);
  expectValues(sheet, { skill_note: "", skill_warning: "", starting_skill_warning: "" });
  await sheet.set("wits", 8);
  expectValues(sheet, { skill_spent: 14, skill_note: "", skill_warning: "8 over the limit" });
  await sheet.set("skill_advances", 1);
  expect(sheet.get("skill_warning")).toBe("7 over the limit");
});

test("a starting skill above Great warns until the first chapter ends", async () => {
  const sheet = await openSource({ attrs: { might: 4, wits: 5, lore: 4 } });
  expect(sheet.get("starting_skill_warning")).toBe(
    "A new character's skills go up to Great. Higher: Might, Wits and Lore.",
  );
  await sheet.click("end_chapter");
  expect(sheet.get("starting_skill_warning")).toBe("");
});

test("text bound for chat has its macro characters as entities", async () => {
  const sheet = await openSource();
  await sheet.set("character_name", "A}} @{x}");
  expect(sheet.get("character_chat")).toBe("A&#125;&#125; &#64;&#123;x&#125;");
  const trait = await sheet.addRow("traits", { name: " " });
  await trait.set("text", "a\r\nb\rc", { source: "api" });
  expectValues(trait, { name_chat: "Unnamed trait", text_chat: "a&#10;b&#10;c" });
});
