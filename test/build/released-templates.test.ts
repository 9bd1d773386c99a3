// A GM's copy of any one template or stylesheet of an earlier release, over today's others.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { defaultOf, readMarkup } from "../../src/roll20/markup/index.ts";
import { openBuilt } from "../support/editions.ts";
import { built, compiled } from "../support/project.ts";
import { everything } from "./own-sheets.ts";

const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : undefined);
const fixture = (release, path) => read(`test/build/fixtures/templates-${release}/${path}`);

/** A copy that is the same as today's file, or as the release's before, would test nothing more. */
const copiesOf = (extension) =>
  [1, 2].flatMap((release) =>
    readdirSync(`test/build/fixtures/templates-${release}`, { recursive: true })
      .filter((path) => path.endsWith(extension))
      .map((path) => [path.replaceAll("\\", "/"), release, fixture(release, path)])
      .filter(([path, , text]) => text !== read(`sheet/${path}`) && text !== fixture(release - 1, path)),
  );

/** All that the workers and chat know of the markup: its defaults, buttons, macros and cards. */
function workingsOf(html) {
  const { top, sections, templates } = readMarkup(html);
  const lines = [["", top], ...sections].flatMap(([section, { fields, buttons }]) => [
    ...[...fields].map(([name, field]) => `${section} ${name}=${defaultOf(field)}`),
    ...[...buttons].map(([name, { value }]) => `${section} ${name}=${value}`),
  ]);
  return [...lines.sort(), ...templates.map(({ name }) => name)];
}

const today = await compiled({});
const workings = workingsOf(today.html);

test.each(copiesOf(".pug"))("%s of release %d", async (path, _, text) => {
  const { html, warnings, findings } = await built({ [path]: text });
  expect([...warnings, ...findings]).toEqual([]);
  expect(workingsOf(html)).toEqual(workings);
});

test.each([1, 2])("a sheet with the mixins and card of release %d plays", async (release) => {
  const paths = ["mixins/fields.pug", "mixins/layout.pug", "parts/card.pug"];
  const { html } = await compiled(Object.fromEntries(paths.map((path) => [path, fixture(release, path)])));
  const sheet = await openBuilt({ html, attrs: { character_name: "Ada" }, dice: [1, 1, 0, 0] });
  await sheet.click("end_chapter");
  await sheet.click("might");
  expect([sheet.get("chapter"), sheet.chat.at(-1).text]).toEqual(["1", expect.stringMatching(/^Ada Might 2 /)]);
});

const rulesIn = (css) => new Set(css.split(/(?<=\})\s+/));

test.each(copiesOf(".scss"))("%s of release %d", async (path, _, text) => {
  const { css, warnings } = await compiled({ [path]: text });
  expect(warnings).toEqual([]);
  const defined = new Set(css.match(/--[\w-]+(?=:)/g));
  expect([...new Set(css.match(/(?<=var\()--[\w-]+(?=\))/g))].filter((name) => !defined.has(name))).toEqual([]);
  // It names the partials, and knows none that came later.
  if (path === "style/sheet.scss") expect(rulesIn(css)).toEqual(rulesIn(today.css));
});

test("an author's copy of the base mixins draws a sheet of their own, and gains the mixins added since", async () => {
  const template = '+status\n+labelled("calling")\n+check("inspired")\n+dots("level")\n+rows("gear")\n  +roll("throw")';
  const files = { "sheet.ts": everything, "sheet.pug": `${template}\n+transfer` };
  const expected = workingsOf((await compiled(files)).html);
  const { html } = await built({ ...files, "mixins/fields.pug": fixture(2, "mixins/fields.pug") });
  expect(workingsOf(html)).toEqual(expected);
});
