import { expect, test } from "vitest";
import { action, basics, hearing, inputs, notes, open, roll, texts } from "../support.ts";

const card = '<rolltemplate class="sheet-rolltemplate-hit">{{r}} is {{computed::r}}</rolltemplate>';

test("a roll button uses the character's values, defaults and scripted dice", async () => {
  const markup = `${basics}<input name="attr_bonus" value="2">${roll("hit", "/w gm [[2d6 + @{a} + @{bonus}]]")}`;
  const sheet = await open("", { markup, attrs: { a: 1 }, dice: [3] });
  sheet.scriptDice(4);
  await sheet.click("hit");
  expect(sheet.chat).toMatchObject([{ text: "10", whisper: "gm", rolls: [{ total: 10, dice: [3, 4] }] }]);
});

test("the same seed rolls the same dice", async () => {
  const rollWith = async (seed) => {
    const sheet = await open("", { seed });
    await sheet.send("[[20d20]]");
    return sheet.chat[0].rolls[0].dice;
  };
  expect(await rollWith(1)).toEqual(await rollWith(1));
  expect(await rollWith(1)).not.toEqual(await rollWith(2));
});

test("a row's button means its own fields first, and can be called by position", async () => {
  const markup = `${inputs("item", "a")}<fieldset class="repeating_gear">${inputs("item")}${roll("show", "@{item} @{a}")}</fieldset>`;
  const sheet = await open("", { markup, attrs: { item: "top", a: "shared" } });
  const row = await sheet.addRow("gear", { item: "rope" });
  await row.click("show");
  await sheet.send("%{selected|repeating_gear_$0_show}");
  expect(texts(sheet)).toEqual(["rope shared", "rope shared"]);
});

test("click prefers the action button, and a name used twice means the last", async () => {
  const markup = action("go") + roll("go", "first") + roll("go", "last");
  const sheet = await open(`on("clicked:go", () => note("action"));`, { markup });
  await sheet.click("go");
  await sheet.click("roll_go");
  expect([notes(sheet), texts(sheet)]).toEqual([["action"], ["last"]]);
});

test("chat reaches another character's attributes and action buttons", async () => {
  const sheet = await open(`on("clicked:go", (info) => setAttrs({ b: info.originalRollId }));`, {
    macros: { hi: "Hello" },
  });
  const ada = await sheet.openCharacter({ attrs: { character_name: "Ada", a: 7 } });
  await sheet.send("#hi @{ada|a} @{target|a}");
  await sheet.send("%{Ada|go||payload}");
  expect([texts(sheet), ada.get("b"), sheet.get("b")]).toEqual([["Hello 7 7"], "payload", ""]);
});

test("a query takes its answer, an option's label, or its default; null cancels", async () => {
  const sheet = await open("", { answers: { Bonus: 2, Die: "Large" } });
  await sheet.send("?{Bonus|0} ?{Die|Small,d4|Large,d12} ?{Other|5}");
  sheet.answer("Bonus", null);
  await sheet.send("?{Bonus|0}");
  expect(texts(sheet)).toEqual(["2 d12 5"]);
  expect(sheet.queries.map(({ prompt }) => prompt)).toEqual(["Bonus", "Die", "Other", "Bonus"]);
});

test("the turn order is set and adjusted, for a selected token only", async () => {
  const sheet = await open("");
  const ada = await sheet.openCharacter({ attrs: { character_name: "Ada" } });
  await sheet.send("[[5 &{tracker}]]");
  await ada.send("[[4 &{tracker}]]");
  await ada.send("[[3 &{tracker:+}]]");
  expect(sheet.turnOrder).toEqual([
    { name: "Ada", total: 7 },
    { name: "Character 1", total: 5 },
  ]);
  const tokenless = await open("", { tokenSelected: false });
  await tokenless.send("[[5 &{tracker}]]");
  expect(tokenless.turnOrder).toEqual([]);
});

test.each([
  ["awaited", `const roll = await startRoll(text); finish(roll);`],
  ["with a callback", `startRoll(text, finish);`],
])("a worker's roll, %s, posts with its computed values", async (_, body) => {
  const script = `const text = "&{template:hit} {{r=[[2d6]]}}";
    const finish = ({ rollId, results }) => finishRoll(rollId, { r: results.r.dice.join(" and ") });
    on("clicked:go", async () => { ${body} });`;
  const sheet = await open(script, { markup: basics + card, dice: [1, 5] });
  await sheet.click("go");
  await sheet.tick(5000);
  expect(texts(sheet)).toEqual(["6 is 1 and 5"]);
});

test("a roll that is never finished is posted raw after five seconds, and is an error", async () => {
  const sheet = await open(`on("clicked:go", () => startRoll("[[1]]", () => finishRoll(undefined)));`);
  await sheet.click("go");
  await sheet.tick(4999);
  expect([sheet.chat, sheet.logs[0].text]).toEqual([[], "Finish roll requires a roll id."]);
  await expect(sheet.tick(1)).rejects.toThrow("finishRoll was not called within 5 s (line 2");
  expect(texts(sheet)[0]).toContain("not finished");
});

test("a failed roll rejects with its button's line", async () => {
  const sheet = await open("", { markup: `\n\n${roll("hit", "[[1d6 + @{nowhere}]]")}` });
  await expect(sheet.click("hit")).rejects.toThrow(/nowhere.*line 3/);
  expect(sheet.errors).toMatchObject([{ kind: "roll", fault: "attribute", line: 3 }]);
});

test("without abilityCallsNest, a call must be whole before its attributes are filled in", async () => {
  const markup = inputs("call") + action("go") + roll("nested", "%{@{character_id}|go}") + roll("stored", "@{call}");
  const sheet = await open(hearing("clicked:go"), { markup, quirks: { abilityCallsNest: false } });
  await expect(sheet.click("nested")).rejects.toThrow(/No ability was found .* before attributes/);
  await sheet.set("call", "%{@{character_id}|go}");
  await expect(sheet.click("stored")).rejects.toThrow(/No ability was found/);
  expect(notes(sheet)).toEqual([]);
  await sheet.set("call", `%{${sheet.id}|go}`);
  await sheet.click("stored");
  expect(notes(sheet)).toEqual(["clicked:go"]);
});

test.each(["A|B", "A}B"])("the name %s breaks a bare reference, but not one by id", async (name) => {
  const sheet = await open("", { attrs: { character_name: name, a: "1", a_max: "2" } });
  for (const text of ["@{a}", "@{a|max}"]) await expect(sheet.send(text)).rejects.toThrow(/character's name/);
  await sheet.send(`@{${sheet.id}|a}`);
  expect(sheet.chat.at(-1).text).toBe("1");
});

test.each([
  ["rolled", "Good", 3],
  ["computed", "7", 7],
  ["computed", undefined, 3],
  ["computed", "Good", Number.NaN],
  ["computed", "", Number.NaN],
])("when the turn order takes the %s value, and that computed is %j, it gets %d", async (trackerTakes, turn, total) => {
  const finish = `({ rollId }) => finishRoll(rollId, ${JSON.stringify({ turn })})`;
  const script = `on("clicked:go", () => startRoll("&{template:default} {{turn=[[3 &{tracker}]]}}", ${finish}));`;
  const sheet = await open(script, { quirks: { trackerTakes } });
  await sheet.click("go");
  expect(sheet.turnOrder[0].total).toBe(total);
});

test("the turn order follows a rename, and a tie goes to whoever got that total first", async () => {
  const ada = await open("", { attrs: { character_name: "Ada" } });
  const bo = await ada.openCharacter({ attrs: { character_name: "Bo" } });
  await ada.send("[[9 &{tracker}]]");
  await bo.send("[[5 &{tracker}]]");
  await ada.send("[[4 &{tracker:-}]]");
  await bo.rename("Cy");
  expect(ada.turnOrder.map(({ name, total }) => name + total)).toEqual(["Cy5", "Ada5"]);
});

const choice = "?{Edge|No,&#123&#123edge=none&#125&#125|Yes,&#x7b&#x7b edge=[[2]]&#125&#125}";

test.each([
  `<input type="hidden" name="attr_a" value="${choice}">`,
  `<select name="attr_a"><option title="a > b" value='${choice}'>Ask</option></select>`,
  `<select name="attr_a"><option>${choice}</option></select>`,
  `<textarea name="attr_a">${choice}</textarea>`,
])("an entity with no semicolon survives the HTML and a query: %s", async (field) => {
  const sheet = await open("", { markup: field + roll("go", "&{template:default} @{a}"), answers: { Edge: "Yes" } });
  await sheet.click("go");
  expect([sheet.get("a"), texts(sheet)]).toEqual([choice, ["edge 2"]]);
});

test("without idsWorkInReferences, an id names a character only in an ability's call", async () => {
  const sheet = await open(hearing("clicked:go"), { quirks: { idsWorkInReferences: false } });
  await expect(sheet.send(`@{${sheet.id}|a}`)).rejects.toThrow("only in %{}");
  await sheet.send(`%{${sheet.id}|go}`);
  expect(notes(sheet)).toEqual(["clicked:go"]);
});
