// Dots, tracks, clocks, radios and tabs. Their looks and keys are tried in a browser.
import { expect, test } from "vitest";
import { readMarkup } from "../../src/roll20/markup/index.ts";
import { marked, sheetOf } from "./own-sheets.ts";
import { useWorkbench } from "./workbench.ts";

const { built, compiled } = useWorkbench();

/** Each input as its type's first letter and its value, with a star if it is ticked. */
const inputsOf = (html, name) =>
  readMarkup(html)
    .controls.filter((each) => each.name === name)
    .map(({ type, value, checked }) => `${type[0]}${value}${checked ? "*" : ""}`)
    .join(" ");

test("a field gets an input for each value, and checkboxes where it is drawn again", async () => {
  const { html, css, warnings, findings } = await built(marked);
  expect([...warnings, ...findings]).toEqual([]);
  expect(["stress", "wits", "calm", "mood", "load", "tab", "progress"].map((name) => inputsOf(html, name))).toEqual([
    "r0 r1 r2* r3 r4 r5 r6 r7 r8 r9 c1 c2* c3 c4 c5 c6 c7 c8 c9",
    "r1* r2 r3 r4 r5",
    "r0 r1 r2* r3",
    "r-1 r0* r1",
    "rlight rnormal* rheavy",
    "rhero* rprojects chero* cprojects",
    "r0* r1 r2 r3 r4 r5 r6",
  ]);
  expect(css).toContain("#orbwright .ow-marks .ow-clock-6 > :nth-child(6)");
});

test.each([
  ['+dots("any")', 'An input for each value of "any" needs a range. Give it a "min" and a "max", at most 100 apart.'],
  ['+clock("notes")', 'An input for each value of "notes" needs a range. Give the mixin its highest value too'],
  ['+dots("few", 4)', '"few" goes up to 3, and not to 4.'],
  ['+track("mood")', '"mood" can be below 0, which +track cannot show. Use +radios.'],
  ['+page("tab", "c")', '"tab" has no option "c". It has: a, b.'],
])("%s fails the build", async (call, cause) => {
  const declared = sheetOf(
    's.whole("any", { min: 0 }); s.whole("few", { min: 0, max: 3 }); s.whole("mood", { min: -1, max: 1 });',
    's.text("notes"); s.choice("tab", ["a", "b"]);',
  );
  await expect(compiled({ "sheet.ts": declared, "sheet.pug": `p\n${call}` })).rejects.toThrow(`sheet.pug:2: ${cause}`);
});

test("with no engine, the mixin is given the values", async () => {
  const template = '+dots("a", 2)\n+clock("b", 2)(value=1)\n+tabs("c", ["x", "y"])\n+page("c", "x")';
  const { html, findings } = await built({ "worker.ts": "", "sheet.pug": template });
  expect([findings, ...["a", "b", "c"].map((name) => inputsOf(html, name))]).toEqual([
    [],
    "r0* r1 r2",
    "r0 r1* r2",
    "rx* ry cx",
  ]);
});
