import { expect, test } from "vitest";
import { rollsOf } from "../../build/sheet/rolls.ts";
import { describe as describeWorkers } from "../../src/workers/describe.ts";
import { game, words } from "../support/game.ts";
import { attributes, buttons, rowAttributes } from "./meanings.ts";

const { table, buttons: actions } = describeWorkers({ game, words, translated: false });
const namesOf = (list) => list.map(({ name }) => name);
const code = (names) => [...new Set(names)].map((name) => `\`${name}\``).join(", ");

const placeholders = {
  skill: game.skills,
  stat: game.stats,
  track: game.tracks.map(({ id }) => id),
  section: namesOf(table.sections),
  box: namesOf(table.tracks.flatMap(({ boxes }) => boxes.flat())),
  number: table.problems.map(({ field }) => field.name),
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
    const columns = cells.map((cell) => [...new Set(found.map(cell))].join(", "));
    return `| ${[code(names.split(", ")), ...columns, meaning].join(" | ")} |`;
  });
  expect(namesOf(listed).sort()).toEqual(namesOf(things).sort());
  return rows.join("\n");
}

function holds({ role, kind, min, max, options }) {
  if (kind === "flag") return "0 or 1";
  if (kind === "whole") return max === Infinity ? "a count" : `${min} to ${max}`;
  return kind === "choice" ? code(options.map(({ value }) => value)) : role === "derived" ? "" : "text";
}

const role = (field) => field.role;
const place = ({ section }) => section ?? "sheet";
const allButtons = [
  ...actions.map(({ name, section }) => ({ name: `act_${name}`, section: section?.name })),
  ...rollsOf(game).map(({ name, section }) => ({ name: `roll_${name}`, section })),
];

const page = () => `# Attributes and buttons

These names are for macros, token bars and Mod scripts, and they stay the same in every release. \`npm run generate\`
writes this page from the field table.

| placeholder | in the standard game |
|---|---|
${["skill", "stat", "track", "section"].map((kind) => `| \`<${kind}>\` | ${code(placeholders[kind])} |`).join("\n")}
| \`<id>\` | questions: ${code(game.questions)}; achievements: ${code(game.achievements)} |

An **input** is the character's own data, which Export saves. A **state** is stored but not exported. A **derived** value
is computed from those, so read it and never write it. Roll20 stores a value only once it is written, so a script should
treat a missing one as its default.

## Attributes

| name | role | holds | meaning |
|---|---|---|---|
${rowsFor(attributes, table.fields, [role, holds])}

## Attributes in rows

A row's attribute is named \`repeating_<section>_<row id>_<name>\`.

| name | section | role | holds | meaning |
|---|---|---|---|---|
${rowsFor(
  rowAttributes,
  table.sections.flatMap(({ fields }) => fields),
  [place, role, holds],
)}

## Buttons

Call one from chat without its prefix, as in \`%{Isaura|might}\` or \`%{Isaura|repeating_gear_$0_use}\`.

| name | where | does |
|---|---|---|
${rowsFor(buttons, allButtons, [place])}

## The export format

An export is one JSON object: \`format\` (1), each input by name as it was typed, and each section as a list of rows under
\`repeating_<section>\`. An orb's \`gear\` there is its holder's position in \`repeating_gear\`, counted from 1. On import a
missing input takes its default, except that a missing \`character_name\` keeps the present one. Import refuses more than
1 MB, or more than 1,000 rows in a section.
`;

test("docs/reference.md follows the field table", async () => {
  await expect(page()).toMatchFileSnapshot("../../docs/reference.md");
});
