// A mistake in a project's own script is reported at its file and line.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openBuilt } from "../../support/editions.ts";
import { built, compiled, project, save } from "../../support/project.ts";
import { command } from "../command.ts";
import { extensionOf, KINDS, sheetOf } from "../own-sheets.ts";

const hp = 'const hp = s.whole("hp");';

test.each([
  ['s.text("hp");', 'The attribute "hp" is declared twice'],
  ['s.text("HP");', 'The attribute "HP" is declared twice'],
  ['s.text("transfer"); s.use(transfer());', 'The attribute "transfer" is declared twice'],
  ['s.text("hit points");', 'Roll20 breaks on the attribute name "hit points"'],
  ['s.section("my_gear");', 'Roll20 breaks on the section name "my_gear"'],
  ['s.section("gear").action("use_up", { changes: {} }, () => ({}));', 'Roll20 breaks on the button name "use_up"'],
  ['s.whole("age", { min: 9, max: 1 });', '"min" is 9'],
  ['s.derived("half", { hp }, (v) => v.hp.no.such);', "Cannot read properties of undefined"],
  ['s.derived("half", { hp }, () => {});', 'The derived field "half" got undefined'],
  ['s.whole("age", { label: word("no-such") });', 'lang/en.json has no key "no-such"'],
  ['s.whole("age";', 'Expected ")"'],
  ["nothing();", "nothing is not defined"],
  ['import("./gone.ts");', 'Could not resolve "./gone.ts"'],
  ['import("orbwright/harness");', 'A sheet cannot import "orbwright/harness"'],
])("%s fails the build", async (line, cause) => {
  await expect(built({ "sheet.ts": sheetOf(hp, line) })).rejects.toThrow(`sheet.ts:4: ${cause}`);
});

const worker = KINDS["worker.ts"];

test.each([
  [{ "sheet.ts": "export const sheet = 1;" }, "sheet.ts:1: It must end in a sheet"],
  [{ "sheet.ts": "\nexport default () => {};" }, "sheet.ts:2: Expected a sheet from defineSheet"],
  [
    { "sheet.ts": sheetOf(hp), "sheet.pug": 'p\n+field("hpp")' },
    'sheet.pug:2: There is no field "hpp" here. Did you mean "hp"?',
  ],
  [{ "sheet.ts": sheetOf(hp), "sheet.pug": "p\n+transfer" }, "sheet.pug:2: Export and import need s.use(transfer())"],
  [{ "sheet.ts": extensionOf('s.whole("XP");') }, 'sheet.ts:4: The attribute "XP" is declared twice'],
  [{ "sheet.ts": extensionOf("base.pwer;") }, 'sheet.ts:4: The base sheet has no "pwer"'],
  [
    {
      "sheet.ts": `import { more } from "./a.ts";\n${sheetOf(hp, "more(s);")}`,
      "a.ts": '\nexport const more = (s) => s.flag("hp");',
    },
    "a.ts:2: The attribute",
  ],
  [{ ...worker, "sheet.ts": sheetOf(hp) }, "worker.ts: A sheet has sheet.ts, for the engine, or worker.ts"],
  [{ ...worker, "sheet.pug": 'p\ninput(type="checkbox" name="attr_a" value="0")' }, "sheet.pug:2: "],
  [{ "worker.ts": "" }, "worker.ts: A worker declares no fields to draw"],
  [{ ...worker, "worker.ts": '\nimport "orbwright/worker";' }, 'worker.ts:2: "orbwright/worker" holds only types'],
  [{ ...worker, "worker.ts": "\n\nnothing();" }, "worker.ts:3: "],
  [{ "Sheet.ts.txt": sheetOf(hp) }, "Rename it to sheet.ts"],
])("mistake %# names its place", async (files, message) => {
  await expect(built(files)).rejects.toThrow(message);
});

test("a failed build leaves the last good dist/ alone", async () => {
  const dir = project({ "sheet.ts": sheetOf(hp) });
  const saved = () => readdirSync(join(dir, "dist")).map((name) => readFileSync(join(dir, "dist", name), "latin1"));
  expect((await command(["build"], { cwd: dir })).status).toBe(0);
  const good = saved().join();
  save(dir, "sheet.ts", sheetOf(hp, 's.text("hp");'));
  expect(await command(["build"], { cwd: dir })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^sheet.sheet\.ts:4: The attribute "hp" .*\nNothing was written\.\n$/),
  });
  expect(saved().join() === good).toBe(true);
});

const throwing = [
  'const luck = s.whole("luck");',
  's.action("pray", { changes: { luck } }, (v) => ({ luck: v.luck + 1 }));',
  's.action("curse", { changes: { luck } }, (v) => {',
  "  return { luck: v.luck.no.such };",
  "});",
  's.derived("half", { luck }, (v) => half(v.luck));',
];
const half = 'export function half(n) {\n  if (n === 7) throw new Error("Odd.");\n  return n / 2;\n}';

test.each([
  ["a sheet", sheetOf, 7],
  ["an extension", extensionOf, 8],
])("a throw in %s writes nothing, gives its line, and lets later actions run", async (_, declare, line) => {
  const source = `import { half } from "./rules/half.ts";\n${declare(...throwing)}`;
  const { html } = await compiled({ "sheet.ts": source, "rules/half.ts": half });
  const sheet = await openBuilt({ html, attrs: { luck: 5 }, strict: false });
  const before = sheet.attrs();
  await sheet.click("curse");
  expect(sheet.attrs()).toEqual(before);
  await sheet.click("pray");
  await sheet.click("pray");
  expect(sheet.get("luck")).toBe("6");
  expect(sheet.errors.splice(0).map(({ message }) => message)).toEqual([
    expect.stringContaining(`(sheet.ts:${line})`),
    expect.stringContaining("Odd. (rules/half.ts:2)"),
  ]);
});
