// The page keeps a sheet's characters under its id, so that two sheets of one name stay apart.
import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { parse as parseLeniently } from "jsonc-parser";
import { readText } from "./text.ts";

/** The id that `init` put in a project's package.json, which outlasts a move of the folder. */
export function projectId(dir: string): string | undefined {
  const file = join(dir, "package.json");
  const id: unknown = existsSync(file) ? parseLeniently(readText(file))?.orbwright?.id : undefined;
  return typeof id === "string" && id ? id : undefined;
}

/** For a served sheet that has none of its own: every sheet is served at the same address. */
export const idOfPath = (path: string): string =>
  createHash("sha256").update(realpathSync(path)).digest("hex").slice(0, 16);
