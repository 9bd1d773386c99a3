import { randomUUID } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { didYouMean } from "../../src/harness/nearest.ts";
import { UsageError } from "../project/command.ts";
import { filesIn } from "../project/files.ts";
import { inPackage } from "../project/package.ts";
import type { Flags } from "./table.ts";

type Files = Record<string, string>;

/** What a starter has besides its files in build/starters/. */
interface Starter {
  /** The file to edit first. */
  main: string;
  testRunner: string;
  /** It gets the versions that Orbwright itself is tested with. */
  tools: string[];
  more?(): Files;
}

const read = (path: string): string => readFileSync(inPackage(path), "utf8");
const TYPES = ["@types/node", "typescript"];

const STARTERS: Record<string, Starter> = {
  house: {
    main: "sheet/game.json",
    testRunner: "node --test",
    tools: [],
    more: () => ({
      // With "replace", deleting a line deletes what it names.
      "sheet/game.json": read("sheet/game.json").replace(/^( *)"format".*\n/m, '$&$1"overlay": "replace",\n'),
      "sheet/game.schema.json": read("sheet/game.schema.json"),
    }),
  },
  blank: { main: "sheet/sheet.ts", testRunner: "node --test", tools: TYPES },
  d20: { main: "sheet/sheet.ts", testRunner: "node --test", tools: TYPES },
  // Its test imports TypeScript, which Node 20 cannot run.
  plain: { main: "sheet/worker.ts", testRunner: "vitest run", tools: [...TYPES, "vitest"] },
};

function packageJson(dir: string, { testRunner, tools }: Starter): string {
  const versions = JSON.parse(read("package.json")).devDependencies;
  const manifest = {
    private: true,
    type: "module",
    scripts: {
      build: "orbwright build",
      start: "orbwright play",
      check: "orbwright build && orbwright check .",
      test: `orbwright build && ${testRunner}`,
      ...(tools.includes("typescript") && { typecheck: "tsc" }),
    },
    devDependencies: {
      // The copy that made this folder, which is known to exist wherever it came from. npm follows links first.
      orbwright: `file:${relative(realpathSync(dir), inPackage()).replaceAll("\\", "/")}`,
      ...Object.fromEntries(tools.map((name) => [name, versions[name]])),
    },
    orbwright: { id: randomUUID() },
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

function filesOf(template: string): Files {
  const folder = inPackage("build/starters", template);
  return Object.fromEntries(filesIn([folder], /./).map((file) => [relative(folder, file), readFileSync(file, "utf8")]));
}

function saveUnlessThere(path: string, text: string): void {
  const isThere = lstatSync(path, { throwIfNoEntry: false });
  if (!isThere) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
  }
  console.log(isThere ? `kept     ${path} (it already exists)` : `created  ${path}`);
}

export async function run(dir: string | undefined, { template = "house" }: Flags<"init">): Promise<number> {
  if (!dir) throw new UsageError("Name the folder to start in, as in: orbwright init my-game");
  const names = Object.keys(STARTERS);
  if (!names.includes(template)) {
    throw new UsageError(
      `There is no template "${template}". Choose from ${names.join(", ")}.${didYouMean(template, names)}`,
    );
  }
  const starter = STARTERS[template] as Starter;
  mkdirSync(join(dir, "sheet"), { recursive: true });
  // npm leaves a .gitignore out of a package, so it cannot be one of the starter's files.
  const made = { "package.json": packageJson(dir, starter), ".gitignore": "node_modules/\n" };
  const files = { ...starter.more?.(), ...filesOf(template), ...made };
  for (const [name, text] of Object.entries(files)) saveUnlessThere(join(dir, name), text);
  console.log(`\nEdit ${join(dir, starter.main)}, then run "orbwright build" or "orbwright play" in that folder.`);
  console.log('To run its tests there: "npm install", then "npm test".');
  return 0;
}
