// Runs the examples of docs/house-rules.md.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { command } from "../build/command.ts";
import { blocksOf, blockWith, readersFolder } from "../support/docs.ts";
import { openBuilt } from "../support/editions.ts";
import { expectValues, wield } from "../support/play.ts";
import { built } from "../support/project.ts";

const PAGE = "docs/house-rules.md";

test("this file runs every example", () => {
  expect(blocksOf(PAGE).map(({ lang }) => lang)).toEqual(["sh", "jsonc", "ts", "pug"]);
});

test("the commands start a game and build it in German", async () => {
  let cwd = readersFolder();
  for (const line of blockWith(PAGE, "orbwright init").trim().split("\n")) {
    const [program, ...args] = line.split(" ");
    if (program === "cd") cwd = join(cwd, args[0]);
    else expect([program, (await command(args, { cwd })).status]).toEqual(["orbwright", 0]);
  }
  expect(readFileSync(join(cwd, "dist/sheet.html"), "utf8")).toContain("Kapitel beenden");
  expect(existsSync(join(cwd, "dist/play.html"))).toBe(true);
});

test("the game.json, the extension and the panel build together, and play", async () => {
  const { html, warnings } = await built({
    "game.json": blockWith(PAGE, '"sailing"'),
    "sheet.ts": blockWith(PAGE, "extend("),
    "parts/house.pug": blockWith(PAGE, "+panel("),
  });
  expect(warnings).toEqual([]);
  const sheet = await openBuilt({ html, dice: [4, 4], attrs: { forge_ratio: "Tide", health: 1 } });
  await wield(sheet, [0, 0, 1, 3]);
  await sheet.click("sailing");
  expect(sheet.chat[0].text).toContain("Sailing 1 Decent");
  await sheet.click("rest");
  expectValues(sheet, { health: 4 });
  await sheet.click("foe_eel");
  expectValues(sheet, { role: "foe", health: 4, foe_initiative: 3 });
  expect(sheet.document.querySelectorAll("[name=act_rest]")).toHaveLength(1);
  expect(sheet.document.querySelectorAll(".ow-tab-character [name=roll_initiative]")).toHaveLength(2);
});
