import { expect, test } from "vitest";
import { defaultSettings, isLegacy, settingChoices } from "../../src/roll20/manifest.ts";
import { hearing, notes, open } from "../harness/support.ts";

test.each([
  [{ type: "text", default: "hi" }, "hi"],
  [{ type: "number", value: 0 }, "0"],
  [{ type: "text", value: "" }, undefined],
  [{ type: "select", options: ["One|1", "Two|2"], default: "2" }, "2"],
  [{ type: "radio", options: ["One|1", "Two|2"], default: "Two" }, "1"],
  [{ type: "select", options: ["Ask|?{Why|a|b}"] }, "?{Why|a|b}"],
  [{ type: "select", options: ["Plain"] }, "Plain"],
  [{ type: "select", options: "One|1" }, undefined],
  [{ type: "checkbox", value: "1" }, undefined],
  [{ type: "checkbox", value: "1", default: "0" }, undefined],
  [{ type: "checkbox", value: "1", default: 1 }, "1"],
  [{ type: "checkbox", value: "yes", checked: "checked" }, "yes"],
])("the setting %j stores %j", (option, value) => {
  expect(defaultSettings({ useroptions: [null, { default: "nameless" }, { attribute: "a", ...option }] })).toEqual({
    a: value,
  });
});

const manifest = { useroptions: [{ attribute: "a", type: "text", default: "set" }] };

test("settings reach a new character before it opens, with no events, and never an old one", async () => {
  const script = `${hearing("change:a")} on("sheet:opened", () => getAttrs(["a"], ({ a }) => note(a)));`;
  const sheet = await open(script, { manifest });
  await sheet.openCharacter({ attrs: { character_name: "Bo" } });
  await sheet.openCharacter({ attrs: { b: "played" } });
  expect([sheet.attrs(), notes(sheet)]).toEqual([{ a: "set" }, ["set", "set", ""]]);
  expect(notes(await open(script, { manifest, quirks: { settingsFireEvents: true } }))).toEqual(["change:a", "set"]);
  await expect(open("", { manifest: "{}" })).rejects.toThrow("parse the text of sheet.json");
});

test.each([
  [{}, "box", ".sheet-box {}", true],
  [{}, "box", ".box {} /* .sheet-box */", false],
  [{}, "sheet-box", ".sheet-box {}", false],
  [{}, "box bar foot", ".box, .bar, .sheet-foot, .sheet-rolltemplate-a {}", false],
  [{ legacy: false }, "box", ".sheet-box {}", false],
  [{ legacy: true }, "box", ".box {}", true],
  [{ legacy: "true" }, "box", "", true],
  [undefined, "box", ".sheet-box {}", false],
])("with %j, the classes %j and %j, legacy is %j", (manifest, classes, css, expected) => {
  expect(isLegacy({ manifest, html: `<div class="${classes}"></div>`, css })).toBe(expected);
});

test("each setting lists what it can store, its default first", () => {
  const useroptions = [
    { attribute: "die", type: "select", options: ["One|1", "Two|2"], default: "2" },
    { attribute: "box", type: "checkbox", value: 1 },
    { type: "text" },
  ];
  expect(settingChoices({ useroptions })).toEqual([
    { attribute: "die", values: ["2", "1"] },
    { attribute: "box", values: ["", "1"] },
  ]);
});
