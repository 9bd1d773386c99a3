// The names that the sheet declares, against the released ones, a GM's keys, and the type of `base`.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inPackage } from "../../build/project/package.ts";
import { declare } from "../../src/engine/whole.ts";
import { YIELDING_ATTRIBUTES, YIELDING_BUTTONS } from "../../src/rules/names.ts";
import { orbGame } from "../../src/workers/index.ts";
import { readersFolder } from "../support/docs.ts";
import { html, openSource } from "../support/editions.ts";
import { game } from "../support/game.ts";

const blueprint = declare(orbGame, { data: game, say: String });
const controlsIn = (sheet) => new Set(sheet.match(/(?<=name=")(attr|act|roll)_[\w-]+/g));
const [first, second] = [1, 2].map((release) =>
  controlsIn(readFileSync(`test/fixtures/release-${release}/sheet.html`, "utf8")),
);
const isIn = (release, name) => ["attr", "act", "roll"].some((kind) => release.has(`${kind}_${name}`));

const { fields, buttons, rolls, sections } = blueprint;
const namesOf = (things) => [...new Set(things.map(({ name }) => name))];
/** What a key of game.json can be. */
const isKey = (name) => /^[a-z]\w*$/.test(name);

test("every released attribute and button is still on the sheet", () => {
  const present = controlsIn(html);
  expect([...first, ...second].filter((name) => !present.has(name))).toEqual([]);
});

test("no name that came after the second release is one that a GM's key could make", () => {
  const names = namesOf([...fields, ...buttons, ...rolls, ...sections.flatMap((section) => section.fields)]);
  expect(names.filter((name) => isKey(name) && !isIn(second, name))).toEqual([]);
});

test("a GM's skill can have any name that came after the first release, but for the sheet's bookkeeping", () => {
  const names = namesOf([...fields, ...buttons, ...rolls].filter(({ section }) => !section));
  const added = names.filter((name) => isKey(name) && !isIn(first, name));
  const clashing = [];
  const onClash = ({ clash }) => clashing.push(/"(.*)"/.exec(clash)[1]);
  // Apart, since a skill has a `_problem` of its own.
  for (const isProblem of [false, true]) {
    const skills = [...game.skills, ...added.filter((name) => name.endsWith("_problem") === isProblem)];
    declare(orbGame, { data: { ...game, skills }, say: String, onClash });
  }
  expect(clashing.filter((name) => !/^recipe_\w+_lack$/.test(name)).sort()).toEqual([
    "attacks_answered",
    "award_key",
    "awards_taken",
    "character_name_warning",
    "creation_count",
    "last_roll_record",
    "last_roll_state",
    "last_roll_text",
    "ledger_text",
    "memory_size_note",
    "redo_history",
    "redo_label",
    "rolls_changed",
    "rows_to_remove",
    "transfer_age",
  ]);
  expect(names).toEqual(expect.arrayContaining([...YIELDING_ATTRIBUTES, ...YIELDING_BUTTONS]));
});

function typeOf({ role, kind, options, target, section }) {
  const scope = JSON.stringify(section?.name ?? "");
  const value = { whole: "number", decimal: "number", flag: "boolean", macro: "unknown" }[kind] ?? "string";
  if (role === "derived") return `Derived<${value}, ${scope}>`;
  if (target) return `Link<${scope}, "${target.name}">`;
  if (value === "number") return `NumberInput<${scope}>`;
  return `Input<${kind === "choice" ? options.map((each) => `"${each.value}"`).join(" | ") : value}, ${scope}>`;
}

test("the type of `base` names only what is declared, as it is declared, and every input of a character", () => {
  const members = ({ fields }) => fields.map((field) => `"${field.name}": ${typeOf(field)};`).join("\n");
  const rows = blueprint.sections.map(
    (each) => `repeating_${each.name}: Section<"${each.name}"> & { fields: { ${members(each)} } };`,
  );
  const isBookkeeping = ({ name }) => /^(ow-|memory_|forge_|ledger$|awards_taken$|attacks_answered$)/.test(name);
  const inputs = blueprint.fields.filter((field) => field.role === "input" && !field.internal && !isBookkeeping(field));
  const options = { strict: true, noEmit: true, allowImportingTsExtensions: true, module: "NodeNext", types: [] };
  const cwd = readersFolder({
    "tsconfig.json": JSON.stringify({ compilerOptions: options, files: ["check.ts"] }),
    "check.ts": `
      import type { Derived, Input, Link, NumberInput, Section } from "./node_modules/orbwright/src/engine/index.ts";
      import type { OrbFields } from "./node_modules/orbwright/src/workers/base.ts";
      declare const declared: { ${members(blueprint)} ${rows.join("\n")} };
      export const base: OrbFields = declared;
      export const inputs: (keyof OrbFields)[] = ${JSON.stringify(inputs.map(({ name }) => name))};`,
  });
  const tsc = spawnSync(process.execPath, [inPackage("node_modules/typescript/bin/tsc")], { cwd, encoding: "utf8" });
  expect([tsc.stdout, tsc.stderr, tsc.status]).toEqual(["", "", 0]);
});

test("a skill may have the name of a row's field, and each keeps its own value", async () => {
  const sheet = await openSource({ data: { data: { ...game, skills: [...game.skills, "damage"] } } });
  await sheet.set("damage", 3);
  const axe = await sheet.addRow("gear", { damage: 1, skill: "damage" });
  expect([sheet.get("damage_total"), axe.get("damage_value"), sheet.errors]).toEqual(["3", "1", []]);
});
