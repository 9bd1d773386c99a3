import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openBuilt } from "../../support/editions.ts";
import { fullCharacter } from "../../support/full-character.ts";
import { addOrb, expectSettled, expectValues, exported, importText } from "../../support/play.ts";
import { built } from "../../support/project.ts";

const tableOf = (code) =>
  Object.assign(
    ...["build/base", "sheet"].map((folder) => JSON.parse(readFileSync(`${folder}/lang/${code}.json`, "utf8"))),
  );
const english = tableOf("en");

test("German has every key, with the same variables", () => {
  const shape = (table) => Object.entries(table).map(([key, wording]) => [key, wording.match(/\{\w+\}/g)?.sort()]);
  expect(shape(tableOf("de"))).toEqual(shape(english));
});

test("a character keeps its data when German is baked in", async () => {
  const { html, warnings, translation } = await built({}, { lang: "de" });
  expect([warnings, translation, html.includes("data-i18n")]).toEqual([[], undefined, false]);
  const first = await openBuilt();
  await importText(first, fullCharacter);
  const sheet = await openBuilt({ html, attrs: first.attrs() });
  expectValues(sheet, { skill_rank: "Great", skill_rank_label: "Großartig", undo_label: "Rückgängig: Import" });
  expect(await exported(sheet)).toEqual(await exported(first));
  await expectSettled(sheet);
});

test("with Roll20's translation, the page, the workers and the cards follow the viewer's language", async () => {
  const { html, translation, otherTranslations, findings } = await built({}, { i18n: true });
  const german = otherTranslations.get("de");
  expect([findings, Object.keys(german)]).toEqual([[], Object.keys(translation)]);
  const { "undo-label": _, ...lacking } = german;
  const sheet = await openBuilt({ html, translation: lacking, dice: [1, 0, 0, 0] });
  await sheet.click("might");
  await sheet.click("end_chapter");
  expectValues(sheet, {
    notice: "Kapitel 1 beendet: 0 EP und ein freier Aufstieg.",
    undo_label: "Undo Ende von Kapitel 1",
  });
  expect(sheet.chat[0].text).toMatch(/Kraft 1 Ordentlich Würfel \+1 \(\+ 0 0 0\) Fertigkeit Kraft 0$/);
  expect(sheet.document.querySelector("[name=act_end_chapter]").textContent).toBe("Kapitel beenden");
});

test("a missing key falls back to English, with a warning", async () => {
  const { "ui-notes-hint": _, ...almost } = tableOf("de");
  const game = { skills: { might: { label: { en: "Brawn" } }, lore: { label: { en: "Books", nl: "Boeken" } } } };
  const { html, warnings } = await built({ "lang/nl.json": almost, "game.json": game }, { lang: "nl" });
  expect(warnings).toEqual(["lang/nl.json: English stands in for: skill-might, ui-notes-hint."]);
  for (const words of ["Goals, debts", "Brawn", "Boeken", "Kapitel beenden"]) expect(html).toContain(words);
});

test("a wording with an unknown variable, or no text, is refused with its line", async () => {
  await expect(built({ "lang/de.json": { price: "{cost} EP", undone: 3 } }, { lang: "de" })).rejects.toThrow(
    /de.json:2: price: \{cost\} is never filled in. It can use: \{xp\}.\n.*de.json:3: undone: Write text/,
  );
});

test("a misspelt key is named, and a control character refused", async () => {
  const { warnings } = await built({ "lang/de.json": { "ui-udno": "Zurück" } }, { lang: "de" });
  expect(warnings).toEqual(['lang/de.json: Nothing uses the key "ui-udno". Did you mean "ui-undo"?']);
  await expect(built({ "lang/en.json": { undone: "Gone\0" } })).rejects.toThrow(
    /en.json:2: undone: .*control character/,
  );
});

// Every Latin letter outside a variable becomes one that no other language here has.
const pseudo = Object.fromEntries(
  Object.entries(english).map(([key, wording]) => [
    key,
    wording.replace(/\{\w+\}|[a-z]/gi, (match) => (match.length > 1 ? match : "ж")),
  ]),
);

test.each([{ lang: "xx" }, { i18n: true }])(
  "no word on the sheet or a card bypasses the table, with %j",
  async (options) => {
    const { html, otherTranslations } = await built({ "lang/xx.json": pseudo, "game.json": { name: "1" } }, options);
    const attrs = {
      character_name: "1",
      xp: 9,
      health: "?",
      modifier: "ask",
      whisper: "ask",
      forge_ratio: "3 1 0 0",
      memory_size: 36,
    };
    const sheet = await openBuilt({ html, translation: otherTranslations.get("xx"), attrs });
    const seen = [];
    for (const section of ["traits", "extras"]) await sheet.addRow(section, { text: "1" });
    await addOrb(sheet, [6, 6, 30, 12], { selected: 1 });
    await (await sheet.addRow("gear", { equipped: 1 })).click("socket");

    // Buttons are pressed twice, since a second press often says something else.
    for (const health of ["?", 1]) {
      await sheet.set("health", health);
      for (const button of [...sheet.document.querySelectorAll(".charsheet button[name]")].filter(
        (each) => !each.closest("fieldset"),
      )) {
        button.click();
        await sheet.settle();
        seen.push(sheet.get("notice"), sheet.get("undo_label"));
      }
    }
    const root = sheet.document.querySelector("#orbwright").cloneNode(true);
    // Roll20 supplies, and translates, the controls of a repeating section.
    for (const element of root.querySelectorAll(".repcontrol, .itemcontrol, textarea, fieldset")) element.remove();
    for (const element of root.querySelectorAll("*"))
      seen.push(...["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)));
    seen.push(root.textContent, ...sheet.chat.map(({ text }) => text));
    seen.push(
      ...sheet.queries.flatMap(({ prompt, options: choices }) => [prompt, ...choices.map(({ label }) => label)]),
    );

    expect(sheet.chat.length).toBeGreaterThan(20);
    expect(
      seen
        .join(" ")
        .replaceAll("4dF", "")
        .match(/[a-z]+/gi),
    ).toBeNull();
  },
);
