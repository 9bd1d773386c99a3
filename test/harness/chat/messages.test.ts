import { describe, expect, test } from "vitest";
import { say, table } from "./table.ts";

describe("inline rolls", () => {
  test("a message lists its rolls", async () => {
    expect(await say("Hit [[2d6+1[STR]]]!", { dice: [6, 2] })).toEqual({
      html: 'Hit <span class="inlinerollresult fullcrit" title="Rolling 2d6+1[STR] = (6, 2)">9</span>!',
      text: "Hit 9!",
      whisper: null,
      rolls: [{ key: null, expression: "2d6+1[STR]", total: 9, dice: [6, 2] }],
    });
  });

  test("they nest, innermost first, and can be shown again by number", async () => {
    const { text, rolls } = await say("[[[[1d4]]d6]] from $[[0]], $[[1]], $[[2]]", { dice: [2, 3, 4] });
    expect(text).toBe("7 from 2, 7, $[[2]]");
    expect(rolls[0]).toMatchObject({ expression: "2d6", dice: [3, 4] });
  });

  test("fumbles, and crits with fumbles, have their own classes", async () => {
    expect((await say("[[1d6]]", { dice: [1] })).html).toContain("fullfail");
    expect((await say("[[2d6]]", { dice: [1, 6] })).html).toContain("importantroll");
  });

  test("one left open is an error, and the limit on dice is for the whole message", async () => {
    await expect(say("[[1d6] x")).rejects.toThrow('"[[1d6] x" has no closing');
    await expect(say("[[60000d0]] [[60000d0]]")).rejects.toThrow("too many dice");
  });

  test("what is never closed stays text, and endless nesting is refused", async () => {
    expect((await say("a @{b ?{c {{d")).text).toBe("a @{b ?{c {{d");
    await expect(say("[[".repeat(500))).rejects.toThrow("nests over");
  });

  test("quirks decide which faces are listed", async () => {
    const faces = async (quirks) => (await say("[[2dFkh1]]", { dice: [-1, 1], quirks })).rolls[0].dice;
    expect(await faces({})).toEqual([-1, 1]);
    expect(await faces({ diceIncludeDropped: false })).toEqual([1]);
    expect(await faces({ fateFaces: "d3" })).toEqual([1, 3]);
  });
});

describe("commands", () => {
  test.each([
    ["/w GM psst", "psst", "gm"],
    ['/w "Bo the Bold" psst', "psst", "Bo the Bold"],
    ["so /w gm psst", "so /w gm psst", null],
    ["/roll 1d6+[[2]] to hit", "rolling 1d6+2 to hit (4) = 6", null],
    ["/gmroll 1d6", "rolling 1d6 (4) = 4", "gm"],
    ["/em waves", "Ada waves", null],
    ['/emas "The Inn" burns', "The Inn burns", null],
    ["/as Guard Halt", "Guard: Halt", null],
    ["/desc Night falls", "Night falls", null],
    ["/ooc brb", "brb", null],
  ])("%s", async (command, text, whisper) => {
    expect(await say(command, { dice: [4] })).toMatchObject({ text, whisper });
  });

  test.each([
    ["/dance", 'Unrecognized command: "/dance"'],
    ["/w", "needs a name"],
    ["/r 1d6+zz", '"zz"'],
    ["/roll &{template:default} {{a=1}}", "cannot follow /roll"],
  ])("%s is an error", (command, message) => expect(say(command)).rejects.toThrow(message));

  test("a line break starts a new message, except in a field, and ! hides one", async () => {
    const messages = await table().send("/w gm a\r\n!secret\n\n&{template:default} {{b=c\nd}}");
    expect(messages.map(({ text, whisper }) => [text, whisper])).toEqual([
      ["a", "gm"],
      ["b c\nd", null],
    ]);
  });
});

describe("the turn tracker", () => {
  test("is set, added to or taken from", async () => {
    const { send, tracked } = table();
    await send("[[3 &{tracker}]] [[2&{tracker:+}]]\n/r 1 &{tracker:-}");
    expect(tracked).toEqual([
      { total: 3, mode: "set" },
      { total: 2, mode: "add" },
      { total: 1, mode: "subtract" },
    ]);
  });

  test("with no token, the roll posts and so does a complaint", async () => {
    const messages = await table({ token: false }).send("[[3 &{tracker}]]");
    expect(messages.map(({ text }) => text)).toEqual(["3", expect.stringContaining("no token is selected")]);
  });

  test.each([
    ["rolled", 3],
    ["computed", 8],
  ])("can take the %s total", async (trackerTakes, total) => {
    const { send, tracked } = table({ quirks: { trackerTakes } });
    await send("&{template:default} {{r=[[3 &{tracker}]]}}", { r: 8 });
    expect(tracked).toEqual([{ total, mode: "set" }]);
  });
});

describe("Markdown", () => {
  test.each([
    ["**b** *i* ***c*** ``*x*``", "<strong>b</strong> <em>i</em> <strong><em>c</em></strong> <code>*x*</code>"],
    ["[a](https://example.com/a.png)", '<img src="https://example.com/a.png" alt="a">'],
    ["[a](https://example.com)", '<a href="https://example.com" target="_blank" rel="noopener noreferrer">a</a>'],
    ["[Go](~Bo|run||7)", '<a href="~Bo|run||7" data-command="%{Bo|run||7}">Go</a>'],
    ["[Go](~repeating_gear_use)", '<a href="~repeating_gear_use" data-command="%{ada|repeating_gear_-a_use}">Go</a>'],
    ["[Go](!mod &#64;{hp})", '<a href="!mod @{hp}" data-command="!mod @{hp}">Go</a>'],
    ["[a](javascript:x)", "[a](javascript:x)"],
    ["&#42;a&#42; <b>&lt;", "*a* &lt;b&gt;&lt;"],
  ])("%s", async (text, html) => expect((await say(text, { row: "repeating_gear_-a" })).html).toBe(html));

  test.each([
    [0, "&amp;#125;"],
    [1, "&#125;"],
    [2, "}"],
  ])("%d decoding passes show %s", async (passes, shown) => {
    expect((await say("&amp;#125;", { quirks: { entityDecodingPasses: passes } })).text).toBe(shown);
  });
});
