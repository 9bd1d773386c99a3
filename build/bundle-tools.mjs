// Compiles the command line, the package's exports and their types into lib/.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const forNode = { platform: "node", format: "esm", target: "node20", packages: "external" };

/** @type {import("esbuild").BuildOptions} */
const classicScript = { platform: "browser", format: "iife", target: "es2022", minify: true };

/**
 * Loading libraries file by file would be half of a build's time, so the command line has them inside it.
 * @type {import("esbuild").BuildOptions}
 */
const withLibraries = {
  packages: "bundle",
  external: ["esbuild", "eslint", "open"],
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  // CommonJS libraries need a `require`, and Sass finds its native compiler through it.
  banner: {
    js: `import { createRequire as requireFrom } from "node:module";
const require = requireFrom(requireFrom(import.meta.url).resolve("sass-embedded"));`,
  },
};

/** @type {Record<string, import("esbuild").BuildOptions>} */
const bundles = {
  cli: {
    ...forNode,
    ...withLibraries,
    entryPoints: { cli: "build/cli/main.ts" },
    splitting: true,
    chunkNames: "cli/[name]-[hash]",
  },
  harness: { ...forNode, entryPoints: { harness: "src/harness/index.ts" } },
  thread: { ...forNode, entryPoints: { "harness-thread": "src/harness/transport/thread-main.ts" } },
  realm: { ...classicScript, entryPoints: { "harness-realm": "src/harness/runtime/realm.ts" }, globalName: "realm" },
  page: {
    ...classicScript,
    entryPoints: {
      "page/shell": "src/play/shell.html",
      "page/main": "src/play/main.ts",
      "page/worker": "src/harness/transport/web-worker-main.ts",
      "page/page": "src/play/styles/page.css",
      "page/roll20": "src/play/styles/roll20.css",
    },
    loader: { ".html": "copy" },
  },
  // Not minified: people should be able to read what they paste into their game.
  probe: {
    ...classicScript,
    minify: false,
    target: "es2020",
    entryPoints: { "probe/worker": "src/probe/worker/main.ts", "probe/sheet": "src/probe/probe.css" },
    loader: { ".css": "copy" },
  },
  check: { ...forNode, entryPoints: { check: "src/check/index.ts" } },
  sheet: {
    ...forNode,
    entryPoints: { sheet: "src/engine/index.ts", game: "src/workers/index.ts" },
    splitting: true,
    chunkNames: "engine",
  },
  rules: { ...forNode, entryPoints: { rules: "src/rules/index.ts" } },
  // The rest is for developers, and is left out of the package.
  rebuilder: { ...forNode, ...withLibraries, entryPoints: { "tools/rebuilder": "test/bench/rebuilder.ts" } },
  tools: {
    ...forNode,
    entryPoints: {
      "tools/count-sheets": "build/cli/count-sheets.ts",
      "tools/screenshots": "test/browser/screenshots.ts",
      "tools/bench": "test/bench/bench.ts",
    },
  },
};

/**
 * Replaces a file in one step, since a running test or server may be reading it.
 * @param {import("esbuild").OutputFile} file
 */
function save({ path, text }) {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

/**
 * Resolves to whether everything compiled; esbuild prints what did not.
 * @param {string} root
 */
export async function bundleTools(root) {
  const results = await Promise.allSettled(
    Object.values(bundles).map(async (options) => {
      const result = await build({ ...options, absWorkingDir: root, outdir: "lib", bundle: true, write: false });
      result.outputFiles.forEach(save);
      return result.outputFiles.map(({ path }) => path);
    }),
  );
  const isWhole = results.every(({ status }) => status === "fulfilled");
  const made = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  // A chunk is named for its content, so old ones would pile up.
  for (const name of isWhole ? readdirSync(join(root, "lib/cli")) : []) {
    const path = join(root, "lib/cli", name);
    if (!made.includes(path)) rmSync(path, { force: true });
  }
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const types = spawnSync(process.execPath, [tsc, "--noCheck"], { cwd: root, stdio: ["ignore", 2, 2] });
  return types.status === 0 && isWhole;
}
