// Every example in the tutorial and in the references is type-checked, built and played.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { blocksOf } from "../support/docs.ts";
import { openBuilt } from "../support/editions.ts";
import { expectValues } from "../support/play.ts";
import { built } from "../support/project.ts";
import { npmRun, startedFolder } from "./author.ts";

test("the tutorial leads to a sheet that passes its tests and the checker", async () => {
  const [start, ...steps] = blocksOf("docs/tutorial.md");
  const dir = await startedFolder(/^orbwright init \S+ --template (\w+)\n/.exec(start.code)[1]);
  const outputs = [];
  for (const { file, code } of steps) {
    if (file) {
      mkdirSync(dirname(join(dir, file)), { recursive: true });
      writeFileSync(join(dir, file), code);
      continue;
    }
    for (const line of code.trim().split("\n")) {
      const { status, output } = await npmRun(dir, /^npm (?:run )?(\w+)/.exec(line)[1]);
      expect([line, status, output]).toEqual([line, 0, expect.not.stringContaining("warning")]);
      outputs.push(output);
    }
  }
  expect(outputs.join("")).toMatch(/pass 2[\s\S]*No findings/);
  expect(readFileSync(join(dir, "dist/sheet.html"), "utf8")).toContain('name="roll_swing"');
});

describe("the reference", () => {
  const blocks = [...blocksOf("docs/engine.md"), ...blocksOf("docs/templates.md")];
  const filesUnder = (title) =>
    Object.fromEntries(
      blocks.filter(({ heading }) => heading === title).map(({ file, code }) => [file.replace("sheet/", ""), code]),
    );

  const plays = {
    async Fields(sheet) {
      await sheet.set("size", "large");
      expectValues(sheet, { speed: 30, run: 60, leap: 31 });
    },
    async "Actions and rolls"(sheet) {
      await sheet.set("skill", "+2");
      await sheet.set("cry", "[[1d4]]!");
      sheet.scriptDice(10, 3, 4);
      for (const button of ["attack", "drink", "drink"]) await sheet.click(button);
      expect(sheet.chat[0].rolls.map(({ total }) => total)).toEqual([12]);
      expectValues(sheet, { hp: 7, potions: 0, notice: "No potion is left." });
      await sheet.click("brew");
      expectValues(sheet, { potions: 2 });
    },
    async Sections(sheet) {
      await sheet.click("take_torch");
      expectValues(sheet, { load: 1 });
      await (await sheet.addRow("bags", { magic: true })).click("fill");
      expectValues(sheet, { load: 0 });
      await sheet.rows("items")[0].click("drop");
      expect(sheet.rows("items")).toEqual([]);
    },
    async "Other events"(sheet) {
      await sheet.set("wound", "4");
      await sheet.drop({ name: "Rope", content: "Long." });
      await sheet.click("bless");
      await sheet.clickCard("Mend");
      expectValues(sheet, { hp: 9, wound: "", notes: "Rope: Long.\n" });
    },
    async "Undo, export and migrations"(sheet) {
      await sheet.set("transfer", '{ "format": 1, "character_name": "Ada", "silver": 25 }');
      await sheet.click("import");
      expectValues(sheet, { gold: 2.5, character_name: "Ada" });
      await sheet.click("undo");
      expectValues(sheet, { gold: 0 });
    },
    async Words(sheet) {
      await sheet.click("pray");
      expectValues(sheet, { notice: "Dein Glück ist 1." });
    },
    async "Templates and styles"(sheet) {
      await sheet.set("wits", 2);
      await sheet.set("cursed", true);
      sheet.scriptDice(3, 4);
      await sheet.click("wits");
      expect([sheet.chat[0].text, sheet.document.querySelector(".curse").value]).toEqual(["9", "1"]);
    },
    async "Extending the orb game"(sheet) {
      await sheet.set("xp", 3);
      await sheet.click("buy_luck");
      await sheet.addRow("gear", { weight: 2 });
      expectValues(sheet, { luck: 1, fortune: 1, xp: 1 });
    },
    async "A worker with no engine"(sheet) {
      await sheet.set("strength", 16);
      expectValues(sheet, { bonus: 3 });
    },
  };

  test("has no example that is not played", () => {
    expect([...new Set(blocks.map(({ heading }) => heading))].sort()).toEqual(Object.keys(plays).sort());
  });

  test("type-checks", async () => {
    const sources = blocks
      .filter(({ lang }) => lang === "ts")
      .map(({ code }, index) => [`sheet/example-${index}.ts`, code]);
    const dir = await startedFolder("plain", Object.fromEntries(sources));
    expect(await npmRun(dir, "typecheck")).toEqual({ status: 0, output: "" });
  });

  test.each(Object.keys(plays))("%s", async (title) => {
    const { html, warnings, findings } = await built(filesUnder(title), title === "Words" ? { lang: "de" } : {});
    expect([...warnings, ...findings]).toEqual([]);
    await plays[title](await openBuilt({ html }));
  });

  test("names every export", () => {
    const page = readFileSync("docs/engine.md", "utf8");
    const lists = readFileSync("src/engine/index.ts", "utf8").match(/(?<=\{)[^}]+/g);
    const names = lists.flatMap((list) => list.replace(/\btype /g, "").match(/\w+/g));
    expect(names.filter((name) => !new RegExp(`[\`(]${name}\\b`).test(page))).toEqual([]);
  });
});
