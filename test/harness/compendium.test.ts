import { describe, expect, test } from "vitest";
import { action, basics, hearing, notes, notesOfClick, open } from "./support.ts";

const accepting = (...keys) => keys.map((key) => `<input type="hidden" name="attr_${key}" accept="${key}">`).join("");
const target = (inside, classes = "") => `<div class="compendium-drop-target ${classes}"><p>${inside}</p></div>`;
const rope = { name: "Rope", content: "Fifty feet.", data: { Category: "Items", Weight: 10, Tags: ["tool"] } };
const imp = { name: "Imp", data: { Category: "Monsters", Size: "Tiny" } };
const oil = { name: "Lamp Oil 50%", expansion: 7, data: { Category: "Items", Weight: 1, Kind: "Fuel, liquid" } };

describe("a drop", () => {
  test("fills the target's fields in order, all before the first handler reads", async () => {
    const markup = target(accepting("Category", "Name", "Content", "data", "uniqueName", "Weight", "Tags"));
    const script = `on("change:category", (info) => getAttrs(["tags"], (values) => note([info.sourceType, values])));`;
    const sheet = await open(script, { markup: `${markup}<input name="attr_outside" accept="Name">` });
    await sheet.drop(rope);
    expect(Object.entries(sheet.attrs())).toEqual([
      ["Category", "Items"],
      ["Name", "Rope"],
      ["Content", "Fifty feet."],
      ["data", JSON.stringify(rope.data)],
      ["uniqueName", "Items:Rope"],
      ["Weight", "10"],
      ["Tags", '["tool"]'],
    ]);
    expect(notes(sheet)).toEqual([["player", { tags: '["tool"]' }]]);
  });

  test("leaves a field alone if its key is missing, empty or in another case", async () => {
    const attrs = { Weight: "1", Content: "old", size: "Huge" };
    const sheet = await open("", { markup: target(accepting("Weight", "Content", "size")), attrs });
    await sheet.drop(imp);
    expect(sheet.attrs()).toEqual(attrs);
  });

  test("ticks, clears and picks", async () => {
    const box = (type, name, value) => `<input type="${type}" name="attr_${name}" value="${value}" accept="Size">`;
    const select = (name, option) => `<select name="attr_${name}" accept="Size"><option>x</option>${option}</select>`;
    const markup = target(
      box("checkbox", "tiny", "Tiny") +
        box("checkbox", "huge", "Huge") +
        box("radio", "size", "Tiny") +
        box("radio", "size", "Huge") +
        select("text", '<option value="t">Tiny</option>') +
        select("value", '<option value="Tiny">t</option>') +
        select("none", ""),
    );
    const sheet = await open("", { markup, attrs: { huge: "Huge" } });
    await sheet.drop(imp);
    expect(sheet.attrs()).toEqual({ tiny: "Tiny", huge: "0", size: "Tiny", text: "t", value: "Tiny" });
  });

  test("on a row fills that row, and on the sheet fills no row", async () => {
    const markup = target(
      `${accepting("Category")}</p><fieldset class="repeating_gear">${target(accepting("Name"))}</fieldset><p>`,
    );
    const sheet = await open("", { markup });
    const rows = [await sheet.addRow("gear"), await sheet.addRow("gear")];
    await rows[1].drop(rope);
    await sheet.drop(imp);
    expect(sheet.attrs()).toEqual({ [`repeating_gear_${rows[1].id}_Name`]: "Rope", Category: "Monsters" });
  });

  test("finds a target by its class, and says what is missing", async () => {
    const sheet = await open("", { markup: basics + target(accepting("Name")) + target(accepting("Size"), "beasts") });
    await sheet.drop(imp, { target: "beasts" });
    expect(sheet.attrs()).toEqual({ Size: "Tiny" });
    await expect(sheet.drop(imp, { target: "beast" })).rejects.toThrow('Did you mean "beasts"?');
    await expect((await sheet.addRow("gear")).drop(imp)).rejects.toThrow("Drop the page on the sheet itself.");
    await expect((await open("")).drop(imp)).rejects.toThrow("The sheet has no drop target.");
    await expect(sheet.drop({ Name: "Imp" })).rejects.toThrow('A compendium page needs a "name"');
    await expect(sheet.drop({ name: "Imp", data: "{}" })).rejects.toThrow('"data" of the page "Imp" must be an object');
  });

  test("on the map makes a character, and only there fires its event", async () => {
    const markup = target(accepting("Size"), "monsters");
    const sheet = await open(hearing("change:size sheet:compendium-drop"), { markup });
    await sheet.drop(imp);
    expect(notes(sheet)).toEqual(["change:size"]);
    const made = await sheet.openCharacter({ drop: imp });
    expect([made.attrs(), notes(sheet)]).toEqual([
      { character_name: "Imp", Size: "Tiny" },
      ["change:size", "sheet:compendium-drop"],
    ]);
    await expect(sheet.openCharacter({ drop: rope })).rejects.toThrow('no drop target with the class "items"');
  });

  test("can go the other way on both doubts", async () => {
    const script = `on("change:size sheet:compendium-drop", (info) => note(info.sourceType ?? info.triggerName));`;
    const quirks = { dropIsPlayer: false, sheetDropFiresEvent: true };
    const sheet = await open(script, { markup: target(accepting("Size")), quirks });
    await sheet.drop(imp);
    expect(notes(sheet)).toEqual(["api", "sheet:compendium-drop"]);
  });
});

describe("a worker's look-up", () => {
  const compendium = [rope, imp, { ...oil, expansion: 1, content: "old" }, oil];
  const ask = (call) => notesOfClick(call, { markup: action("go"), compendium });

  test.each([
    ['"Items:Rope"', { ...rope, id: 1, expansion: 0 }],
    ['"Imp"', { name: "Imp", id: 2 }],
    ['["Items:Rope"], true', { name: "Rope" }],
    ['["Monsters:Imp", "Items:Rope"]', [{ name: "Imp", content: "" }, { name: "Rope" }]],
    ['"Items:Lamp%20Oil%2050%25?expansion=7"', { name: oil.name, expansion: 7 }],
    ['"Items:Lamp Oil 50%"', { content: "old" }],
  ])("getCompendiumPage(%s)", async (args, page) => {
    expect(await ask(`getCompendiumPage(${args}, note);`)).toMatchObject([page]);
  });

  test("a missing page has no category", async () => {
    expect(await ask(`getCompendiumPage("Items:Pole", (page) => note([page.name, page.data]));`)).toEqual([
      ["Pole", {}],
    ]);
  });

  test.each([
    ["Category:Items Weight:10", ["Rope"]],
    ["Name:Imp|Rope", ["Rope", "Imp"]],
    ['Kind:"*, liq"', [oil.name, oil.name]],
    [
      ["Size:Tiny", "Name:Rope"],
      ["Imp", "Rope"],
    ],
    ["Colour:Red", []],
  ])("getCompendiumQuery(%j)", async (query, names) => {
    const call = `getCompendiumQuery(${JSON.stringify(query)}, (pages) => note(pages.map((page) => page.name)));`;
    expect(await ask(call)).toEqual([names]);
  });

  test("an empty query, and a game with no compendium, never answer", async () => {
    expect(await ask(`getCompendiumQuery("", note);`)).toEqual([]);
    expect(await notesOfClick(`getCompendiumPage("Items:Rope", note);`)).toEqual([]);
  });
});
