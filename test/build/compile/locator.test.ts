import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { rebuild } from "../../../build/review/locator.ts";
import { project, save } from "../../support/project.ts";
import { command } from "../command.ts";
import { sheetOf } from "../own-sheets.ts";

const house = `mixin boxed()
  .box
    block
    hr.after
p.first 🎲
- for (const each of [1, 2])
  +boxed()
    b.inner= each
  +show("speed")(class="shown")
case 1
  when 1
    i.chosen
`;

const files = {
  "sheet.ts": sheetOf('s.whole("speed");'),
  "sheet.pug": "include parts/house.pug",
  "parts/house.pug": house,
};

async function locate(dir, kind, texts) {
  const { locate: locator } = await rebuild(dir);
  const built = readFileSync(join(dir, `dist/sheet.${kind}`), "utf8");
  return texts.map((text) => {
    const lines = built.slice(0, built.lastIndexOf(text)).split("\n");
    const origin = locator(kind, { line: lines.length, column: lines.at(-1).length + 1 });
    return origin && `${relative(dir, origin.file).replaceAll("\\", "/")}:${origin.line}`;
  });
}

test.each([[[]], [["--i18n"]], [["--readable"]]])(
  "built HTML is traced to its pug, and our mixins' to their caller: %j",
  async (flags) => {
    const dir = project(files);
    await command(["build", dir, ...flags]);
    const texts = ['<p class="first"', '<b class="inner"', '<hr class="after"', 'class="shown"', '<i class="chosen"'];
    expect(await locate(dir, "html", texts)).toEqual([5, 8, 4, 9, 12].map((line) => `sheet/parts/house.pug:${line}`));
  },
);

test("built CSS is traced to its Sass, and a stale or broken dist/ to nothing", async () => {
  const dir = project({
    ...files,
    "style/sheet.scss": '@use "house";',
    "style/_house.scss": "\n.mine {\n  b {\n    order: 77;\n  }\n}",
  });
  await command(["build", dir]);
  save(dir, "parts/house.pug", `p\n${house}`);
  expect(await locate(dir, "css", ["order: 77", "  order: 77"])).toEqual(Array(2).fill("sheet/style/_house.scss:4"));
  expect(await locate(dir, "html", ['<p class="first"'])).toEqual([undefined]);
  save(dir, "parts/house.pug", "p(");
  expect(await locate(dir, "css", ["order: 77"])).toEqual([undefined]);
});
