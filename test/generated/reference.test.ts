import { expect, test } from "vitest";
import { declare } from "../../src/engine/whole.ts";
import { boxNames } from "../../src/rules/ladder.ts";
import { orbGame } from "../../src/workers/index.ts";
import { game } from "../support/game.ts";
import { attributes, buttons, rowAttributes } from "./meanings.ts";

const blueprint = declare(orbGame, { data: game, say: String });
const namesOf = (list) => list.map(({ name }) => name);
const code = (names) => [...new Set(names)].map((name) => `\`${name}\``).join(", ");

const placeholders = {
  skill: game.skills,
  stat: game.stats,
  track: game.tracks.map(({ id }) => id),
  section: namesOf(blueprint.sections),
  box: game.tracks.flatMap((track) => boxNames(track, game).flat()),
  number: namesOf(blueprint.fields.filter(({ rule }) => rule)),
  recipe: game.recipes.map(({ id }) => id),
  foe: game.foes.map(({ id }) => id),
  roll: blueprint.rolls.map(({ name, section }) => `(${section?.name}-)?${name.replaceAll("_", "[_-]")}`),
  id: [...game.questions, ...game.achievements],
  n: ["\\d+"],
};

/** Sorts things under their meanings. Each must have exactly one, and each meaning must have something. */
function rowsFor(meanings, things, cells) {
  const listed = [];
  const rows = Object.entries(meanings).map(([names, meaning]) => {
    const found = names.split(", ").flatMap((name) => {
      const pattern = new RegExp(`^${name.replace(/<(\w+)>/, (_, kind) => `(${placeholders[kind].join("|")})`)}$`);
      expect(namesOf(things)).toContainEqual(expect.stringMatching(pattern));
      return things.filter((thing) => pattern.test(thing.name));
    });
    listed.push(...found);
    const columns = cells.map((cell) => [...new Set(found.map(cell))].filter(Boolean).join(", "));
    return `| ${[code(names.split(", ")), ...columns, meaning].join(" | ")} |`;
  });
  expect(namesOf(listed).sort()).toEqual(namesOf(things).sort());
  return rows.join("\n");
}

/** A field's role, and what it holds where that is a range or a short list. */
function role({ role, kind, rule, options }) {
  if (kind === "flag") return `${role} (0 or 1)`;
  if (role === "derived") return role;
  if (kind === "whole" && Number.isFinite(rule.vars.max)) return `${role} (${rule.vars.min} to ${rule.vars.max})`;
  return kind === "choice" && options.length < 5 ? `${role} (${code(options.map(({ value }) => value))})` : role;
}

const place = ({ section }) => section?.name ?? "sheet";
const allButtons = [
  ...blueprint.buttons.map(({ name, section }) => ({ name: `act_${name}`, section })),
  ...blueprint.rolls.map(({ name, section }) => ({ name: `roll_${name}`, section })),
];

const page = () => `# Attributes and buttons

These names are for macros, token bars and Mod scripts, and they stay the same in every release. \`npm run generate\`
writes this page from the sheet's declarations.

| placeholder | in the standard game |
|---|---|
${["skill", "stat", "track", "section", "recipe", "foe"].map((kind) => `| \`<${kind}>\` | ${code(placeholders[kind])} |`).join("\n")}
| \`<id>\` | questions: ${code(game.questions)}; achievements: ${code(game.achievements)} |
| \`<roll>\` | a roll's name; before \`-roll\`, with \`-\` for \`_\`, and a row's may follow \`gear-\` |

An **input** is the character's own data, which Export saves. A **state** is stored but not exported. A **derived** value
is computed from those, so read it and never write it. Roll20 stores a value only once it is written, so a script should
treat a missing one as its default.

## Attributes

| name | role | meaning |
|---|---|---|
${rowsFor(attributes, blueprint.fields, [role])}

## Attributes in rows

A row's attribute is named \`repeating_<section>_<row id>_<name>\`.

| name | section | role | meaning |
|---|---|---|---|
${rowsFor(
  rowAttributes,
  blueprint.sections.flatMap(({ fields }) => fields),
  [place, role],
)}

## Buttons

Call one from chat without its prefix, as in \`%{Isaura|might}\` or \`%{Isaura|repeating_gear_$0_use}\`.

| name | where | does |
|---|---|---|
${rowsFor(buttons, allButtons, [place])}

## The export format

An export is one JSON object: \`format\` (1), each input by name as it was typed, and each section as a list of rows under
\`repeating_<section>\`. An orb's \`gear\` there is its holder's position in \`repeating_gear\`, counted from 1. On import a
missing input takes its default, except that a missing \`character_name\` keeps the present one.
`;

test("docs/reference.md follows the declarations", async () => {
  await expect(page()).toMatchFileSnapshot("../../docs/reference.md");
});
