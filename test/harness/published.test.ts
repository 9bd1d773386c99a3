// Habits of published sheets, each in a few words of our own.
import { expect, test } from "vitest";
import { say, table } from "./chat/table.ts";
import { basics, inputs, open, roll, texts } from "./support.ts";

test.each([
  ["[[(3+1)>0]]", [], 4],
  ["[[1d100 vs 40]]", [57], 57],
  ["[[1d20+2)]]", [5], 7],
  ["[[1d100<(5*2)]]", [57], 57],
  ["[[{3,10,11} < 10]]", [], 2],
  ["[[3d6 > 4]]", [4, 3, 6], 2],
  ["[[3d6dl 2]]", [4, 3, 6], 6],
  ["[[1d20!10!!20]]", [10, 20, 3], 33],
  ["[[1d20!10!!20kh1]]", [10, 20, 3], 23],
  ["[[{1d20cs10cs,10+0d0}kh1]]", [4], 10],
  ["[[2d6>5!/kh0]]", [6, 5, 1], 2],
  ["[[1d6!/2]]", [4], 2],
  ["[[{{1d10+2,{1}}kh1,{10}}kl1]]", [9], 10],
])("%s with %j is %i", async (text, dice, total) => {
  expect((await say(text, { dice })).rolls[0].total).toBe(total);
});

test.each(["1/(1/0)", "{1/0,5}kl1", "(1/0)**0", "{0/0,1}>1", "{2d6/0}>3", "(1/(5%0))d6"])("%s divides by zero", (sum) =>
  expect(say(`[[${sum}]]`)).rejects.toThrow("divides by zero"),
);

const templates = {
  who: "{{who}}",
  all: "{{#allprops()}}({{key}}:{{value}}){{/allprops()}}",
  styled: '**Hit:** **<i data-i18n="sum"></i>** *{{who}}*',
};
const words = { sum: "Sum $[[0]]", tip: "<b>Push</b> for [[2]]<br>or<script>no()</script> not", long: "<i>Long</i>" };

test.each([
  ["&{template:who} {{who=Ada}}}", "Ada}"],
  ["&{template:who} {{who=a%NEWLINE%b}}", "a\nb"],
  ["&{template:all} {{=[[1]]}} {{ =two}} {{}}", "(:1)( :two)"],
  ["&{template:who} {{who=[[0]}} {{who=[[3]]}}", "3"],
  ["/w gm&{template:who} {{who=Ada}}", "Ada"],
  ["&{template:who} {{who=no. #@{count}}}", "no. #4"],
  ["[[@{stat}_total} + @{might|max}]]", "16"],
  ["@{selected|token_name} @{selected|bar1} @{selected|bar2|max}", "Ada 6 "],
  ["[[1[^{long}]]] ?{^{long}|3}", "1 3"],
])("%s reads %j", async (text, shown) => {
  const attrs = { count: "4", stat: "@{agility", agility_total: "7", might: "1", "might|max": "9", bar1: "6" };
  const { text: read, html } = await say(text, { templates, words, attrs });
  expect(read.trim()).toBe(shown.trim());
  expect(html).not.toMatch(/[\uFDD0-\uFDD2]/);
});

test("%NEWLINE% and a name that holds a bar can go the other way", async () => {
  const quirks = { newlineMarkBreaks: false, namesBreakReferences: false };
  expect((await say("&{template:who} {{who=a%NEWLINE%b}}", { templates, quirks })).text).toBe("a%NEWLINE%b");
  const attrs = { character_name: "A|B", hp: "3" };
  expect((await say("@{hp}", { attrs, quirks })).text).toBe("3");
  await expect(say("@{hp}", { attrs })).rejects.toThrow("@{A|B|hp}");
});

test.each(["1d20 + word + 2", "1d20 + abs(@mod) + 2", "1d20 * ", "1d20 + 0 * (2"])(
  "a quirk lets %s roll its d20",
  async (sum) => {
    await expect(say(`[[${sum}]]`)).rejects.toThrow("expected");
    expect((await say(`[[${sum}]]`, { dice: [7], quirks: { brokenTermEndsRoll: true } })).text).toBe("7");
  },
);

test("a roll that never closes is an error wherever it would show", () =>
  expect(say("&{template:all} {{a=[[0]}} {{b=[[3]]}}", { templates })).rejects.toThrow('"[[0]" has no closing'));

test("a translation's markup is kept and cleaned, and a player's stays text", async () => {
  const attrs = { note: "<b>mine</b> \uFDD2i>" };
  const { html, text } = await say("&{template:who} {{who=^{tip} @{note}}}", { templates, words, attrs });
  expect(html).toMatch(
    /<b>Push<\/b> for <span class="inlinerollresult".*<br>or not &lt;b&gt;mine&lt;\/b&gt; \uFFFDi&gt;/,
  );
  expect(text).toContain("Push for 2 or not <b>mine</b>");
  const world = table({ words });
  await world.send("?{^{long}|3}");
  expect(world.asked[0].prompt).toBe("<i>Long</i>");
});

test("a template's own text takes Markdown, and $[[0]]", async () => {
  const { html, text } = await say("&{template:styled} {{who=[[4]]}}", { templates, words });
  expect(text).toBe("Hit: Sum 4 4");
  expect(html).toMatch(/<strong>Hit:<\/strong> <strong><i .*<\/i><\/strong> <em>/);
});

test("a button's \\n starts a new message, but a player's does not", async () => {
  const sheet = await open("", { markup: inputs("a") + roll("go", "@{a}\\n/roll 2"), attrs: { a: "C:\\notes" } });
  await sheet.click("go");
  expect(texts(sheet)).toEqual(["C:\\notes", "rolling 2 = 2"]);
});

test("a token has an id, and the turn order can be read", async () => {
  const sheet = await open("", { attrs: { character_name: "Ada" } });
  await expect(sheet.send("@{tracker|Ada}")).rejects.toThrow("nobody of that name is in the turn order");
  await sheet.send("[[7 &{tracker}]]");
  await sheet.send("@{tracker|Ada} @{selected|token_id}");
  expect(texts(sheet)[1]).toMatch(/^7 -Token\w+$/);
});

test("a select that is written as self-closed keeps the options that follow it", async () => {
  const markup = `<select name="attr_empty"/><select name="attr_stat"/><option>might</option></select><table><tr><td><select name="attr_open"/> <option>wits</option></td></tr></table>${inputs("after")}`;
  const sheet = await open("", { markup });
  expect(["empty", "stat", "open", "after"].map((name) => sheet.get(name))).toEqual(["", "might", "wits", ""]);
});

test("rows keep their places as they are first written, by a player or a worker", async () => {
  const sheet = await open(`on("change:a", () => setAttrs({ "repeating_gear_-Z_item": "made" }));`, { markup: basics });
  const [first, second] = [await sheet.addRow("gear"), await sheet.addRow("gear")];
  await second.set("item", "rope");
  await sheet.set("a", 1);
  expect(sheet.rows("gear").map(({ id }) => id)).toEqual([first.id, second.id, "-Z"]);
});

test.each(["1d20 --2", "1d20 - -2", "--2", "1d20 + +1d4", "1d20++(2)", "1 + +12d4", "3 + (1--1)", "5-[[0-2]]"])(
  "like signs make [[%s]] 0, and are refused after /roll",
  async (sum) => {
    for (const brokenTermEndsRoll of [false, true]) {
      expect((await say(`[[${sum}]]`, { quirks: { brokenTermEndsRoll } })).rolls).toMatchObject([
        { total: 0, dice: [] },
      ]);
    }
    await expect(say(`/r ${sum}`)).rejects.toThrow("signs meet");
  },
);

test.each([
  [true, "40 3"],
  [false, "0 3"],
])("with doubledPlusRolls %s, a signed number after a plus gives %s", async (doubledPlusRolls, totals) => {
  expect((await say("[[+10 + +30]] [[1+[blank]+(2)]]", { quirks: { doubledPlusRolls } })).text).toBe(totals);
});

test.each([
  ["/as Guard Halt", "Guard", "Halt"],
  ['/as "The &#73;nn" Halt', "The Inn", "Halt"],
  ["/emas Guard waves", "", '<div class="emote">Guard waves</div>'],
  ["/em waves", "", '<div class="emote">Ada waves</div>'],
  ["/desc Night", "", '<div class="desc">Night</div>'],
  ["Hello", undefined, "Hello"],
])("%s has the speaker %j", async (text, speaker, html) => {
  const message = await say(text);
  expect([message.speaker, message.html]).toEqual([speaker, html]);
});
