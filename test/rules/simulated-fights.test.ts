import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { game, words } from "../support/game.ts";
import { fairFights, fightersCompared } from "./simulated-fights.ts";

const page = readFileSync("docs/game.md", "utf8").replaceAll("\r\n", "\n");

/** The table of the page that has the same head, so that a failure shows the right figures. */
const tableLike = (table) => page.split(/^\n/m).find((block) => block.startsWith(table.split("\n")[0]));

test.each([fairFights, fightersCompared])("docs/game.md has the simulation's table %#", (simulate) => {
  const table = simulate();
  expect(tableLike(table)).toBe(table);
});

test("docs/game.md has the foes' numbers", () => {
  for (const { id, initiative, attack, defence, damage, guard, health } of game.foes) {
    expect(page).toContain(
      `| ${[words[`foe-${id}`], initiative, attack, defence, damage, guard, health].join(" | ")} |`,
    );
  }
});
