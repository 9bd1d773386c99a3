import { describe, expect, test } from "vitest";
import { autoCalc } from "../../../src/harness/chat/index.ts";
import { say, table } from "./table.ts";

const attrs = {
  hp: "7",
  hp_max: "10",
  name: "top",
  total: "@{hp}+1",
  blank: "",
  "repeating_gear_-a_name": "rope",
  "repeating_gear_-b_name": "axe",
  "repeating_gear_-b_label": "my @{name}",
};

describe("attributes", () => {
  test.each([
    ["@{hp} @{HP} @{hp|max} @{hp_max}", "7 7 10 10"],
    ["[[@{total}]]", "8"],
    ["@{Bo|hp} @{selected|hp} @{target|hp} @{target|Foe|hp} @{Ada|hp|max}", "3 7 3 3 10"],
    ["[[@{Bo|total}]]", "6"],
    ["@{repeating_gear_$0_name} @{Ada|repeating_gear_$1_name} @{repeating_gear_-a_name}", "axe rope rope"],
    ["@{repeating_gear_$0_label}", "my axe"],
    ["@{selected|token_name}", "Ada"],
    ["a@{nothing}b &{noerror}", "ab"],
    ["(@{name|max})", "()"],
  ])("%s reads %s", async (text, shown) => {
    expect((await say(text, { attrs, bo: { hp: "3", total: "@{hp}*2" } })).text).toBe(shown);
  });

  test("in a row, the row's field comes first", async () => {
    const { text } = await say("@{name} @{hp} @{repeating_gear_name}", { attrs, row: "repeating_gear_-a" });
    expect(text).toBe("rope 7 rope");
  });

  test.each(["@{nothing}", "@{Nobody|hp}", "@{repeating_gear_$2_name}"])("%s is an error", async (text) => {
    await expect(say(text, { attrs })).rejects.toThrow(`No attribute was found for ${text}`);
  });

  test("a blank breaks the whole roll", async () => {
    await expect(say("[[1d6+@{blank}]]", { attrs })).rejects.toThrow('Cannot roll "1d6+"');
  });
});

describe("abilities, macros and translations", () => {
  test("each may hold the others", async () => {
    const world = { attrs: { key: "hit" }, abilities: { swing: "#cry" }, macros: { cry: "^{@{key}}!" } };
    expect((await say("%{Ada|swing} #1 ^{nope}", { ...world, words: { hit: "Treffer" } })).text).toBe(
      "Treffer! #1 [nope]",
    );
  });

  test("a row's roll button reads its own row", async () => {
    const abilities = { "repeating_gear_-b_use": "@{name}" };
    expect((await say("%{Ada|repeating_gear_$0_use}", { attrs, abilities })).text).toBe("axe");
  });

  test("an action button is clicked once, with its payload, and posts nothing", async () => {
    const { send, clicked } = table({ abilities: { reroll: true } });
    expect(await send("%{Bo|reroll||abc}")).toEqual([]);
    expect(clicked).toEqual([["bo", "reroll", "abc"]]);
  });

  test("an ability's owner may come from an attribute", async () => {
    expect((await say("%{@{character_name}|swing}", { abilities: { swing: "Hit" } })).text).toBe("Hit");
  });

  test("an unknown ability is an error", async () => {
    await expect(say("%{Ada|fly}")).rejects.toThrow("No ability was found for %{Ada|fly}");
  });

  test("a loop is named", async () => {
    await expect(say("@{a}", { attrs: { a: "@{b}", b: "@{a}" } })).rejects.toThrow(
      /refers to itself: .*@\{a\} -> @\{b\}/,
    );
    await expect(say("#m", { macros: { m: "#m #m" } })).rejects.toThrow("#m refers to itself");
  });

  test("references that double at every level are stopped", async () => {
    const doubling = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`a${n}`, `@{a${n + 1}}@{a${n + 1}}`]));
    await expect(say("@{a0}", { attrs: { ...doubling, a60: "" } })).rejects.toThrow('"@{a0}" keeps growing');
  });
});

describe("queries", () => {
  test("each form is asked, and one prompt only once", async () => {
    const { send, asked } = table({ answers: { A: "x", D: "Two" } });
    const [{ text }] = await send("?{A} ?{B|1,5} ?{C|p|q} ?{D|One,1|Two,2} ?{A|other}");
    expect(text).toBe("x 1,5 p 2 x");
    expect(asked.map(({ prompt, initial, options }) => [prompt, initial, options.length])).toEqual([
      ["A", "", 0],
      ["B", "1,5", 0],
      ["C", "p", 2],
      ["D", "1", 2],
    ]);
  });

  test("each level of nesting takes off one layer of entities", async () => {
    const text = "[[?{A|No,0|Yes,?{B&#124;No&#44;1&#124;Yes&#44;?{C&amp;#124;9&amp;#125;&#125;}]]";
    expect((await say(text, { answers: { A: "Yes", B: "Yes" } })).text).toBe("9");
    expect((await say(text, { answers: { A: "Yes" } })).text).toBe("1");
  });

  test("an attribute may hold a query, even for the whisper", async () => {
    const world = { attrs: { w: "?{Whisper|No,|Yes,/w gm }", mod: "?{^{mod}|2}" }, words: { mod: "Bonus" } };
    expect(await say("@{w}[[1+(@{mod})]]", world)).toMatchObject({ text: "3", whisper: null });
    const answers = { Whisper: "/w gm ", Bonus: "-4" };
    expect(await say("@{w}[[1+(@{mod})]]", { ...world, answers })).toMatchObject({ text: "-3", whisper: "gm" });
  });

  test("cancelling drops the roll, or by a quirk answers with nothing", async () => {
    expect(await table({ answers: { A: null } }).begin("a?{A|1}")).toBeNull();
    expect((await say("a?{A|1}", { answers: { A: null }, quirks: { cancelledQuery: "blank" } })).text).toBe("a");
  });

  test("an answer that is no option, or that asks again, is an error", async () => {
    await expect(say("?{A|p|q}", { answers: { A: "z" } })).rejects.toThrow('It offers "p", "q"');
    await expect(say("?{A}", { answers: { A: "?{A}" } })).rejects.toThrow("keeps asking itself");
  });
});

test("an auto-calc field is arithmetic without dice", () => {
  const { host, speaker } = table({ attrs });
  expect(autoCalc("floor((@{total})/3) + @{blank} + [[{1,2}kh1]]", speaker, host)).toBe(4);
  expect(() => autoCalc("1d6", speaker, host)).toThrow("cannot roll dice");
});
