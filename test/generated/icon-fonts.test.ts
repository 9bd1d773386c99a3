import svg2ttf from "svg2ttf";
import { expect, test } from "vitest";
import { diceFonts } from "../../src/play/stage/icons/dice.ts";
import { pictos, pictosCustom, pictosThree } from "../../src/play/stage/icons/pictos.ts";

const families = { Pictos: pictos, "Pictos Three": pictosThree, "Pictos Custom": pictosCustom, ...diceFonts };

/** A font's y runs up from the baseline, and its square has 200 units. */
const pathOf = (shape) =>
  shape.map((outline) => `M${outline.map(([x, y]) => [Math.round(2 * x), Math.round(170 - 2 * y)]).join("L")}Z`);

function fontOf(glyphs) {
  const drawn = Object.entries(glyphs).map(
    ([letter, shape]) => `<glyph unicode="&#${letter.charCodeAt(0)};" d="${pathOf(shape).join("")}"/>`,
  );
  const face = '<font-face font-family="Orbwright icons" units-per-em="200" ascent="170" descent="-30"/>';
  const svg = `<svg><font id="icons" horiz-adv-x="200">${face}${drawn.join("")}</font></svg>`;
  return Buffer.from(svg2ttf(svg, { ts: 0, description: "Orbwright", url: "-" }).buffer).toString("base64");
}

test("the page's icon fonts are made from our drawings (npm run generate rewrites them)", async () => {
  const fonts = Object.fromEntries(Object.entries(families).map(([family, glyphs]) => [family, fontOf(glyphs)]));
  await expect(`${JSON.stringify(fonts, null, 2)}\n`).toMatchFileSnapshot("../../src/play/stage/icons/fonts.json");
});
