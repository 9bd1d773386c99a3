// Reads the examples of a page of the manual, for the tests that run them.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { inPackage } from "../../build/project/package.ts";

const HEADING_OR_BLOCK =
  /^#+ (?<title>.+)$|^(?<indent> *)(?<fence>`{3,})(?<lang>\w*).*\n(?<body>[\s\S]*?)^ *\k<fence>$/gm;

/**
 * The fenced blocks of a page such as "docs/testing.md", or only those in one language: `{ lang, code, heading, line,
 * file }`. `file` is the path that a block's first line names in a comment, as in `// sheet/sheet.ts`.
 */
export function blocksOf(page, language) {
  const text = readFileSync(inPackage(page), "utf8").replaceAll("\r\n", "\n");
  const blocks = [];
  let heading = "";
  for (const { groups, index } of text.matchAll(HEADING_OR_BLOCK)) {
    const { title, indent, lang, body } = groups;
    heading = title ?? heading;
    if (title || (language && lang !== language)) continue;
    const code = body.replace(new RegExp(`^${indent}`, "gm"), "");
    const file = /^(?:\/\/-?|#) ([\w./-]+\.\w+)\n/.exec(code)?.[1];
    blocks.push({ lang, code, heading, line: text.slice(0, index).split("\n").length, file });
  }
  return blocks;
}

/** The code of the one block of a page that holds `text`. */
export function blockWith(page, text) {
  const found = blocksOf(page).filter(({ code }) => code.includes(text));
  if (found.length !== 1) throw new Error(`${found.length} blocks of ${page} hold ${JSON.stringify(text)}, not one.`);
  return found[0].code;
}

/** A reader's folder for one test, holding `files` by their paths, in which `orbwright` and `vitest` are installed. */
export function readersFolder(files = {}) {
  const dir = mkdtempSync(join(tmpdir(), "orbwright-docs-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  mkdirSync(join(dir, "node_modules"));
  symlinkSync(inPackage(), join(dir, "node_modules/orbwright"), "junction");
  symlinkSync(inPackage("node_modules/vitest"), join(dir, "node_modules/vitest"), "junction");
  for (const [name, content] of Object.entries({ "package.json": '{ "type": "module" }', ...files })) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return dir;
}

/** Runs a JavaScript example as a module in a reader's folder, and returns `{ status, stdout, stderr }`. */
export function runExample(code, files = {}) {
  const cwd = readersFolder({ ...files, "example.mjs": code });
  const { status, stdout, stderr } = spawnSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}
