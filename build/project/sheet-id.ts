// The page keeps a sheet's characters under its id, so that two sheets of one name stay apart.
import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { type Json, readLeniently } from "./json-file.ts";
import { readText } from "./text.ts";

/** What `init` noted in a project's package.json. */
export function settingsOf(dir: string): Json {
  const file = join(dir, "package.json");
  return existsSync(file) ? Object(readLeniently(readText(file)).orbwright) : {};
}

/** It outlasts a move of the folder. */
export function projectId(dir: string): string | undefined {
  const { id } = settingsOf(dir);
  return typeof id === "string" && id ? id : undefined;
}

/** For a served sheet that has none of its own: every sheet is served at the same address. */
export const idOfPath = (path: string): string =>
  createHash("sha256").update(realpathSync(path)).digest("hex").slice(0, 16);
