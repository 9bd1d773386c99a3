// The package.json of a new project.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { realPathOf, statOf } from "../project/files.ts";
import { asJson, readLeniently } from "../project/json-file.ts";
import { inPackage } from "../project/package.ts";

export interface Needs {
  testRunner: string;
  /** It gets the versions that Orbwright itself is tested with. */
  tools: string[];
  scripts?: Record<string, string>;
  /** For the build to read. */
  settings?: object;
}

export const TYPES = ["@types/node", "typescript"];

const ours = () => JSON.parse(readFileSync(inPackage("package.json"), "utf8"));

/** Where npm fetched the copy in `folder` from, if any machine could fetch it there too. */
export function publicSource(folder = inPackage()): string | undefined {
  const record = join(dirname(folder), ".package-lock.json");
  if (!statOf(record)) return undefined;
  const { packages } = readLeniently(readFileSync(record, "utf8"));
  const { resolved = "", version } = Object(Object(packages)[`node_modules/${basename(folder)}`]);
  if (resolved.endsWith(`/orbwright/-/orbwright-${version}.tgz`)) return version;
  return /^(git(\+ssh|\+https?)?|https?):\/\//.test(resolved) ? resolved : undefined;
}

export function packageJson(dir: string, { testRunner, tools, scripts, settings }: Needs): string {
  const versions = ours().devDependencies;
  // npm follows links before it reads a path.
  const here = `file:${relative(realPathOf(dir), inPackage()).replaceAll("\\", "/")}`;
  return asJson({
    private: true,
    type: "module",
    scripts: {
      build: "orbwright build",
      start: "orbwright play",
      check: "orbwright build && orbwright check .",
      test: `orbwright build && ${testRunner}`,
      ...(tools.includes("typescript") && { typecheck: "tsc" }),
      ...scripts,
    },
    devDependencies: {
      orbwright: publicSource() ?? here,
      ...Object.fromEntries(tools.map((name) => [name, versions[name]])),
    },
    orbwright: { id: randomUUID(), ...settings },
  });
}

export function dependencyAdvice(): string | undefined {
  if (publicSource()) return undefined;
  return `package.json names Orbwright by its folder on this machine. For any other, put its git URL there, or carry a copy:
  npm pack "${inPackage()}"
  npm install --save-dev ./orbwright-${ours().version}.tgz`;
}
