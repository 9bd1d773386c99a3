import { expect, test } from "vitest";
import { checkSheet } from "../../src/check/index.ts";
import { action, number, output, roll, section, select, text, worker } from "./sheets.ts";

async function losses(old, html) {
  const findings = await checkSheet({ html, since: { html: old }, play: false });
  return findings
    .filter(({ rule }) => rule.startsWith("upgrade-"))
    .map(({ rule, message }) => `${rule} ${/"([^"]*)"/.exec(message)?.[1]}`);
}

const onOpening = (names, code) =>
  worker(`on("sheet:opened", () => getAttrs(${JSON.stringify(names)}, (v) => { ${code} }));`);
const box = (name, value = 1) => `<input type="checkbox" name="attr_${name}" value="${value}">`;
const folk = select("folk", { Elf: "elf", Orc: "orc", Imp: "imp" });
const newFolk = select("folk", { Elf: "elf", Ogre: "ogre", Imp: "imp" });
const kit = section("kit", text("item") + number("count"));
const gear = section("gear", text("item") + number("count"));
const copyingRows = (fields) =>
  worker(`on("sheet:opened", () => getSectionIDs("kit", (ids) => ids.forEach((id) => {
    const [from, to] = ["repeating_kit_" + id + "_", "repeating_gear_" + generateRowID() + "_"];
    getAttrs([from + "item", from + "count"], (v) => {
      setAttrs(Object.fromEntries(${JSON.stringify(fields)}.map((field) => [to + field, v[from + field]])));
      removeRepeatingRow("repeating_kit_" + id);
    });
  })));`);
const counter = (name) =>
  action("up") +
  output(name) +
  worker(`on("clicked:up", () => getAttrs(["${name}"], (v) => setAttrs({ ${name}: +v.${name} + 1 })));`);

test.each([
  ["a renamed field", text("motto"), text("creed"), "upgrade-field motto"],
  ["a field that became hidden", text("motto"), '<input type="hidden" name="attr_motto">', "upgrade-field motto"],
  ["a field that became a formula", number("a"), number("a", 'value="1" disabled'), "upgrade-field a"],
  ["words in what is a number field", text("age"), number("age"), "upgrade-field age"],
  ["a row's field", kit, section("kit", text("item")), "upgrade-field repeating_kit:count"],
  ["a counter", counter("xp"), counter("exp"), "upgrade-field xp"],
  [
    "a field that only a total still reads",
    number("a"),
    output("b") + onOpening(["a"], "setAttrs({ b: v.a * 2 })"),
    "upgrade-field a",
  ],
  ["a move to a hidden field", text("a"), text("b") + onOpening(["a"], "setAttrs({ c: v.a })"), "upgrade-field a"],
  ["a renamed section", kit, gear, "upgrade-section repeating_kit"],
  ["a field that the rows' move leaves behind", kit, gear + copyingRows(["item"]), "upgrade-field repeating_kit:count"],
  ["an overwritten value", number("hp"), number("hp") + onOpening([], "setAttrs({ hp: 10 })"), "upgrade-overwrite hp"],
  [
    "a move onto another entry",
    text("a") + text("b"),
    text("b") + onOpening(["a"], "setAttrs({ b: v.a })"),
    "upgrade-overwrite b",
  ],
  [
    "a value that turns to NaN",
    text("a"),
    text("a") + onOpening(["a"], "setAttrs({ a: v.a * 2 })"),
    "upgrade-overwrite a",
  ],
  ["an option", folk, newFolk, "upgrade-choice folk"],
  [
    "an option that is reset with every unknown one",
    folk,
    newFolk + onOpening(["folk"], 'if (!["ogre", "imp"].includes(v.folk)) setAttrs({ folk: "elf" })'),
    "upgrade-choice folk",
  ],
  ["a box with a new value", box("a", "on"), box("a"), "upgrade-choice a"],
  ["a roll button", roll("hit", "hi"), roll("strike", "hi"), "upgrade-button roll_hit"],
  ["a row's action", section("kit", action("use")), section("kit", ""), "upgrade-button act_use"],
  [
    "a migration that throws",
    text("a"),
    text("a") + onOpening(["a"], "if (v.a) JSON.parse(v.a)"),
    expect.stringMatching(/^upgrade-exception/),
  ],
])("%s is lost", async (_, old, html, loss) => expect(await losses(old, html)).toEqual([loss]));

test.each([
  ["the same sheet", kit + folk + box("a") + counter("xp"), kit + folk + box("a") + counter("xp")],
  ["a limit that is no number", number("a", 'max="high"'), number("a")],
  ["a name in other capitals", text("Motto"), text("motto")],
  ["a moved text", text("a"), text("b") + onOpening(["a"], 'if (v.a) setAttrs({ b: "Was: " + v.a, a: "" })')],
  ["a moved box", box("a"), box("b") + onOpening(["a"], 'if (v.a === "1") setAttrs({ b: 1 })')],
  [
    "a converted number",
    number("feet"),
    number("inches") + onOpening(["feet"], "setAttrs({ inches: v.feet * 12 || 0 })"),
  ],
  [
    "one converted in place",
    number("a"),
    number("a") + onOpening(["a", "done"], "if (!v.done) setAttrs({ a: v.a * 10, done: 1 })"),
  ],
  ["a number that was kept as text", text("a"), number("b") + onOpening(["a"], "setAttrs({ b: Number(v.a) || 0 })")],
  ["moved rows", kit, gear + copyingRows(["item", "count"])],
  ["a translated option", folk, newFolk + onOpening(["folk"], 'if (v.folk === "orc") setAttrs({ folk: "ogre" })')],
  ["a list that became a text field", folk, text("folk")],
  ["a total that was never entered", number("a") + output("b"), number("a")],
  ["a roll that became an action", roll("hit", "hi"), action("hit")],
  [
    "what the old sheet overwrote too",
    number("a") + onOpening([], "setAttrs({ a: 1 })"),
    number("a") + onOpening([], "setAttrs({ a: 50 })"),
  ],
])("%s loses nothing", async (_, old, html) => expect(await losses(old, html)).toEqual([]));

test("the old sheet may be given as its HTML, but not as a file's name", async () => {
  expect(await checkSheet({ html: "<p>", since: text("a") })).toMatchObject([
    { rule: "upgrade-field", severity: "error" },
  ]);
  await expect(checkSheet({ html: "<p>", since: "old.html" })).rejects.toThrow("since needs the text of the old sheet");
});
