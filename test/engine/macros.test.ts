// Whatever a player types or answers, a plain roll's macro rolls, and their text stays text.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseFormula } from "../../src/engine/features/formula.ts";
import { ask, macro, rollThen } from "../../src/engine/index.ts";
import { HOSTILE } from "../support/cards.ts";
import { flipped, unknowns } from "../support/editions.ts";
import { seeded } from "../support/game.ts";
import { expectValues } from "../support/play.ts";
import { htmlOf, play } from "./support.ts";

function rolls(s) {
  const [cry, bonus, damage] = [s.text("cry"), s.whole("bonus"), s.formula("damage", { initial: "1d6" })];
  const to = s.choice("to", ["", "/w gm "]);
  s.roll("charge", macro`${cry} [[1d20]]`);
  s.roll("secret", macro`${macro.raw(to)}[[1d20]]`);
  s.roll("modified", macro`[[1d20 + ${ask("Modifier")} - ${ask("Penalty", { initial: bonus })}]]`);
  s.roll("doubled", macro`[[${ask("Sum")} * 2]]`);
  const inner = ask("How much, now?", [
    ["Little}", 1],
    ["All|of it", bonus],
  ]);
  const options = [
    ["No", 0],
    [HOSTILE, macro`{${inner},-9}kh1`],
  ];
  s.roll("nested", macro`[[10 + ${ask("Push | pull, or not}", options)}]]`);
  s.roll("shout", macro`${ask("Say", [["It", cry]])}`);
  s.roll("hit", macro`[[2 * ${damage}]]`);
  s.action("strike", { reads: { damage }, changes: { bonus } }, (v) =>
    rollThen(macro`&{template:default} {{harm=[[10 - ${v.damage}]]}}`, ({ harm }) => ({ bonus: harm.result })),
  );
}

const html = htmlOf(rolls);

describe.each([{}, flipped(unknowns)])("under quirks %#", (quirks) => {
  const open = (attrs = {}) => play(rolls, { html, attrs, quirks });
  async function totalOf(sheet, name, ...faces) {
    sheet.scriptDice(...faces);
    await sheet.click(name);
    return sheet.chat.at(-1).rolls[0].total;
  }

  test.each(["!charge", "/w gm psst", " /em waves", "a\n/w gm b"])("the cry %j hides no roll", async (cry) => {
    const sheet = await open({ cry });
    expect(await totalOf(sheet, "charge", 7)).toBe(7);
    expect(sheet.chat).toMatchObject([{ whisper: null, text: expect.stringContaining(cry.trim().slice(-5)) }]);
  });

  test("a choice keeps its id exactly, and can stand as code", async () => {
    const sheet = await open();
    await sheet.click("secret");
    await sheet.set("to", "/w gm ");
    await sheet.click("secret");
    expect(sheet.chat.map(({ whisper }) => whisper)).toEqual([null, "gm"]);
  });

  test.each([
    ["+2", "-2", 14],
    ["-2", "+2", 6],
    ["1d4", "1+1", 9],
  ])("the answers %s and %s roll", async (modifier, penalty, total) => {
    const sheet = await open();
    sheet.answer("Modifier", modifier);
    sheet.answer("Penalty", penalty);
    expect(await totalOf(sheet, "modified", 10, 1)).toBe(total);
  });

  test("an answer that is a sum stays one term, and a field can be the default", async () => {
    const sheet = await open({ bonus: -3 });
    sheet.answer("Sum", "1+2");
    expect([await totalOf(sheet, "doubled"), await totalOf(sheet, "modified", 10)]).toEqual([6, 13]);
  });

  test("questions nest, and any prompt or label is safe", async () => {
    const sheet = await open({ bonus: -4, cry: `a, b|c ${HOSTILE}` });
    expect(await totalOf(sheet, "nested")).toBe(10);
    const [{ prompt, options }] = sheet.queries;
    expect([prompt, options.map(({ label }) => label)]).toEqual(["Push | pull, or not}", ["No", HOSTILE]]);
    sheet.answer(prompt, HOSTILE);
    sheet.answer("How much, now?", "All|of it");
    expect(await totalOf(sheet, "nested")).toBe(6);
    await sheet.click("shout");
    expect(sheet.chat.at(-1).text).toBe(`a, b|c ${HOSTILE}`);
  });

  test.each([
    ["1d6+1", 8, ""],
    [" +D6 [fire] ", 6, ""],
    ["-2", -4, ""],
    ["", 0, ""],
    ...["1d6]] [[2", "@{bonus}", "2d", "1d6+", "1d6--1", "1/0", "d1!", "1000d6", "lots"].map((typed) => [
      typed,
      0,
      "Enter dice and numbers, such as 2d6+1.",
    ]),
  ])("the formula %j comes to %i", async (typed, total, problem) => {
    const sheet = await open();
    await sheet.set("damage", typed);
    expect(await totalOf(sheet, "hit", 3, 3)).toBe(total);
    expectValues(sheet, { damage: typed, damage_problem: problem });
    await sheet.click("strike");
    expect(sheet.get("bonus")).toBe(`${10 - total / 2}`);
  });

  test("whatever counts as a formula rolls", async () => {
    const sheet = await open();
    const parts = fc.constantFrom(..."+-*/() 0126", "d6", "2d4", "dF", "d%", "kh1", "!", "r<2", ">3", "floor(", "[x]");
    const formulas = fc.array(parts, { minLength: 1, maxLength: 6 }).map((list) => parseFormula(list.join("")));
    for (const code of new Set(fc.sample(formulas, { ...seeded, numRuns: 3000 }).filter(Boolean))) {
      await sheet.send(`[[1 - ${code}]]`);
      expect(sheet.chat.at(-1).rolls[0].total, code).toSatisfy(Number.isFinite);
    }
  });
});
