import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { runCommand } from "../../build/cli/commands.ts";
import { blockWith, runExample } from "../support/docs.ts";
import { folderOf } from "./folder.ts";
import { number, output, roll, worker } from "./sheets.ts";

const fields = number("str") + output("mod");
const code = (factor) => `on("change:str", () => getAttrs(["str"], ({ str }) => setAttrs({ mod: str * ${factor} })));`;
const sheet = (factor, word) => fields + roll("go", word) + worker(code(factor));

/** Returns what runs the command on a folder of these files. An argument that starts with ./ is in that folder. */
function commandIn(files) {
  const dir = folderOf(files);
  const lines = [];
  for (const method of ["log", "error"]) vi.spyOn(console, method).mockImplementation((text) => lines.push(text));
  onTestFinished(() => vi.restoreAllMocks());
  const compare = async (...args) => {
    const status = await runCommand([
      "compare",
      "--effort",
      "0.1",
      ...args.map((arg) => arg.replace(/^\.\//, `${dir}/`)),
    ]);
    return { status, text: lines.splice(0).join("\n") };
  };
  return { dir, compare };
}

test("differences are printed, and accepted one at a time", async () => {
  const { dir, compare } = commandIn({ "old/a.html": sheet(2, "Hi"), "new/a.html": sheet(3, "Ho") });
  const first = await compare("./old", "./new");
  expect(first.status).toBe(1);
  expect(first.text).toContain('card/go\n  After a click on "go": OLD posts "Hi", and NEW "Ho".');
  expect(first.text).toMatch(/2 differences\. Played 2 of 2 controls in \d+ steps/);
  expect((await compare("./old", "./new", "--accept", "card/go")).status).toBe(1);
  expect(JSON.parse((await compare("./old", "./new", "--json")).text)).toMatchObject({
    differences: [{ id: "value/mod" }],
    accepted: [{ id: "card/go" }],
    play: { complete: true },
  });
  expect((await compare("./old", "./new", "--accept", "all")).status).toBe(0);
  expect(JSON.parse(readFileSync(join(dir, "new/accepted.json"), "utf8")).differences).toHaveLength(2);
  expect(await compare("./old", "./new/a.html")).toEqual({
    status: 0,
    text: expect.stringContaining("besides 2 accepted"),
  });
});

test("a project is built from its sources, and may be a port onto the engine", async () => {
  const port = (factor) => `import { defineSheet } from "orbwright/sheet";
    export default defineSheet((s) => { const str = s.decimal("str"); s.derived("mod", { str }, (v) => v.str * ${factor}); });`;
  const { compare } = commandIn({
    "old.html": fields + worker(code(2)),
    "same/sheet/sheet.html": fields,
    "same/sheet/sheet.ts": port(2),
    "broken/sheet/sheet.ts": port("*"),
  });
  expect(await compare("./old.html", "./same")).toEqual({ status: 0, text: expect.stringContaining("No differences") });
  expect(await compare("./old.html", "./broken")).toEqual({
    status: 2,
    text: expect.stringContaining("does not build"),
  });
});

test.each([
  [["./a.html"], "Name both sheets"],
  [["./a.html", "./gone"], "There is no file or folder"],
  [["./a.html", "./notes.html"], "holds no HTML tag"],
  [["./a.html", "./a.html", "--seed", "x"], "--seed needs a whole number"],
  [["./a.html", "./a.html", "--effort", "0"], "--effort needs a number above 0"],
  [["./a.html", "./a.html", "--accept", "value/mod"], 'There is no difference "value/mod"'],
  [["./a.html", "./a.html", "--accepted", "./gone.json"], "There is no file"],
  [["./a.html", "./a.html", "--accepted", "./notes.html", "--accept", "all"], "is no list of accepted differences"],
])("%j is wrong usage", async (args, message) => {
  const { compare } = commandIn({ "a.html": fields, "notes.html": "Nothing here" });
  expect(await compare(...args)).toEqual({ status: 2, text: expect.stringContaining(message) });
});

test("the manual's example passes", () => {
  expect(runExample(blockWith("docs/compare.md", "compareSheets"))).toMatchObject({ status: 0, stderr: "" });
});
