// The projects that `init` starts from nothing.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { didYouMean } from "../../src/harness/nearest.ts";
import { UsageError } from "../project/command.ts";
import { type Files, filesIn } from "../project/files.ts";
import { inPackage } from "../project/package.ts";
import { type Needs, packageJson, TYPES } from "./package-json.ts";

/** What a starter has besides its files in build/starters/. */
interface Starter extends Needs {
  /** The file to edit first. */
  main: string;
  more?(): [string, string][];
}

const read = (path: string): string => readFileSync(inPackage(path), "utf8");

const STARTERS: Record<string, Starter> = {
  house: {
    main: "sheet/game.json",
    testRunner: "node --test",
    tools: [],
    more: () => [
      // With "replace", deleting a line deletes what it names.
      ["sheet/game.json", read("sheet/game.json").replace(/^( *)"format".*\n/m, '$&$1"overlay": "replace",\n')],
      ["sheet/game.schema.json", read("sheet/game.schema.json")],
    ],
  },
  blank: { main: "sheet/sheet.ts", testRunner: "node --test", tools: TYPES },
  d20: { main: "sheet/sheet.ts", testRunner: "node --test", tools: TYPES },
  // Its test imports TypeScript, which Node 20 cannot run.
  plain: { main: "sheet/worker.ts", testRunner: "vitest run", tools: [...TYPES, "vitest"] },
};

/** Those of a folder of build/starters/, and those that every project has. */
export function projectFiles(dir: string, template: string, needs: Needs): Files {
  const folder = inPackage("build/starters", template);
  return new Map([
    ...filesIn([folder], /./).map((file) => [relative(folder, file), readFileSync(file, "utf8")] as const),
    ["package.json", packageJson(dir, needs)],
    // npm leaves a .gitignore out of a package, so it cannot be one of the starter's files.
    [".gitignore", "node_modules/\n"],
  ]);
}

export function starterProject(dir: string, template: string): { files: Files; main: string } {
  const names = Object.keys(STARTERS);
  if (!names.includes(template)) {
    throw new UsageError(
      `There is no template "${template}". Choose from ${names.join(", ")}.${didYouMean(template, names)}`,
    );
  }
  const starter = STARTERS[template] as Starter;
  return { files: new Map([...(starter.more?.() ?? []), ...projectFiles(dir, template, starter)]), main: starter.main };
}
