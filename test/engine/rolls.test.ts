import fc from "fast-check";
import { expect, test } from "vitest";
import { sayMacro } from "../../src/engine/declare/macro.ts";
import { pack, unpack } from "../../src/engine/features/payload.ts";
import { accept, macro, refuse, rollThen } from "../../src/engine/index.ts";
import { seeded } from "../support/game.ts";
import { clickTimes, expectRefusal, expectValues } from "../support/play.ts";
import { blueprintOf, play } from "./support.ts";

test.each([
  [macro`[[1d20 + ${-2} - ${3} * ${-0.5}]] ${-2}`, "[[1d20 + (-2) - 3 * (-0.5)]] -2"],
  [macro`[[${-1}d6 + 2d6kh${1}]]`, "[[(-1)d6 + 2d6kh1]]"],
  [macro`[[1 + ${12.5}]]`, "[[1 + 12.5]]"],
  [macro`[[1 - ${"-3"} + ${"1d4"}]] - ${"-3"}`, "[[1 - (-3) + 1d4]] - -3"],
  [macro`/r 1d4 - ${-1}`, "/r 1d4 - (-1)"],
  [macro`[[1 + ${macro`${-1}`}]] - ${-1}`, "[[1 + (-1)]] - -1"],
  [macro`${true}${Number.NaN} ${"[[1]] }} @{x}\n"}`, "10 &#91;&#91;1&#93;&#93; &#125;&#125; &#64;&#123;x&#125;&#10;"],
  [macro`?{${"a, b"}|${"c|d"}} ${"a, b"}`, "?{a&#44; b|c&#124;d} a, b"],
  [macro`${[macro`a`, macro.raw("@{b}")]}${["c", "d"]}`, "a@{b}c, d"],
])("a macro keeps numbers safe to roll, and text as text: %#", (made, text) => {
  expect(sayMacro(made, (words) => [words].flat().join(", "))).toBe(text);
});

test("a macro that a function makes can hold neither nothing nor a field", () => {
  const [field] = blueprintOf((s) => s.text("a")).fields;
  expect(() => sayMacro(macro`x${undefined}`, String)).toThrow('A macro holds undefined after "x".');
  expect(() => sayMacro(macro`${field}`, String)).toThrow("Only a roll's own macro can name the field");
});

test("what a roll's macro names has a twin that is safe in chat", async () => {
  const sheet = await play((s) => {
    const [n, title] = [s.whole("n", { max: 9 }), s.text("title")];
    s.roll(
      "a",
      macro`${n}${n}${title}${s.flag("f")}${s.derived("d", { n }, (v) => v.n)}${s.derived("t", { title }, (v) => v.title)}`,
    );
  });
  for (const [name, value] of Object.entries({ n: "12", title: "}}", f: "on" })) await sheet.set(name, value);
  expectValues(sheet, { n_in_chat: 9, title_in_chat: "&#125;&#125;", t_in_chat: "&#125;&#125;", f_in_chat: 1 });
  expect(sheet.get("d_in_chat")).toBeUndefined();
});

function gambling(s) {
  const [gold, odds] = [s.whole("gold", { initial: 2 }), s.text("odds", { initial: "0" })];
  const bet = (v) =>
    v.gold < 1
      ? refuse("Broke")
      : rollThen(macro`&{template:default} {{die=[[1d6 + ${macro.raw(v.odds)}]]}}`, ({ die }) =>
          accept({ gold: die.result > 3 ? v.gold + 1 : v.gold - 1 }, { computed: { die: "}}" } }),
        );
  s.roll("big_bet", { reads: { odds }, changes: { gold } }, bet);
  const gift = s.cardAction("gift", { changes: { gold } }, (v, { payload }) => ({ gold: v.gold + payload[0] }));
  s.action("offer", { changes: {} }, (_, { characterId }) =>
    accept({}, { post: macro`${gift.button("Mine)", [5], characterId)} ${gift.button("Anyone", [1])}` }),
  );
  const chips = s.section("chips");
  chips.roll("show", { reads: { worth: chips.whole("worth", { initial: 7 }) }, changes: {} }, (v) =>
    accept({}, { post: macro`Worth ${v.worth}` }),
  );
}

test("a worker's roll changes the character, and fast clicks each see the last one's result", async () => {
  const sheet = await play(gambling, { dice: [1, 2, 6] });
  await clickTimes(sheet, "big-bet-roll", 3);
  expectValues(sheet, { gold: 0, notice: "Broke" });
  expect(sheet.chat.map(({ rolls }) => rolls[0].total)).toEqual([1, 2]);
  const finished = sheet.calls.filter(({ name }) => name === "finishRoll").map(({ args }) => args[1]);
  expect(finished).toEqual(Array(2).fill({ die: "&#125;&#125;" }));
});

test("a query that is cancelled blocks nothing", async () => {
  const sheet = await play(gambling, {
    attrs: { odds: "?{Odds|0}" },
    answers: { Odds: null },
    dice: [1],
    timerWait: 0,
  });
  await sheet.click("big-bet-roll");
  sheet.answer("Odds", 5);
  await sheet.click("big-bet-roll");
  expect([sheet.get("gold"), sheet.chat.length]).toEqual(["3", 1]);
});

test("a button on a card carries its payload to the poster, or to whoever is selected", async () => {
  const sheet = await play(gambling);
  const other = await sheet.openCharacter();
  await sheet.click("offer");
  for (const label of ["Mine)", "Anyone"]) await other.clickCard(label);
  expect([sheet.get("gold"), other.get("gold")]).toEqual(["7", "3"]);
});

test.each([
  undefined,
  "",
  "5",
  pack("gift", [5]).replace(/5(?=-2l-$)/, "9"),
  pack("other", [5]),
  pack("gift", ["x".repeat(30_000)]),
])("the payload %#, which no card of this button made, is refused", async (originalRollId) => {
  const sheet = await play(gambling);
  const reason = "That card's button is damaged, so nothing was done.";
  await expectRefusal(sheet, () => sheet.fire("clicked:gift", { originalRollId }), reason);
});

test("any values survive as a payload of letters, digits and dashes", () => {
  const values = fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.integer()));
  const property = fc.property(values, (list) => {
    expect(pack("a", list)).toMatch(/^[a-z\d-]+$/);
    expect(unpack("a", pack("a", list))).toEqual(list);
  });
  fc.assert(property, seeded);
  expect(unpack("a", pack("a", [{}]))).toBeUndefined();
});

test("a row that is not stored rolls as a blank one, unless a stored row could be meant", async () => {
  const sheet = await play(gambling);
  await sheet.click("chips-show-roll");
  expect([sheet.chat.at(-1).text, sheet.rows("chips")]).toEqual(["Worth 7", []]);

  sheet.globals.on("change:gold", () => sheet.globals.setAttrs({ "repeating_chips_-A_worth": 2 }, { silent: true }));
  await sheet.set("gold", 5);
  await sheet.click("chips-show-roll");
  expect(sheet.chat.at(-1)).toMatchObject({ whisper: "gm", text: expect.stringContaining("Press the button again") });
  expect(sheet.rows("chips")[0].get("row_call")).toBe("repeating_chips_-a_row-");
});
