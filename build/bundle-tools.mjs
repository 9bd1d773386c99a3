// Compiles the command line, the package's exports and their types into lib/.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

/** @type {import("esbuild").BuildOptions} */
const forNode = { platform: "node", format: "esm", target: "node20", packages: "external" };

/** @type {import("esbuild").BuildOptions} */
const classicScript = { platform: "browser", format: "iife", target: "es2022", minify: true };

/** @type {Record<string, import("esbuild").BuildOptions>} */
const bundles = {
  cli: { ...forNode, entryPoints: { cli: "build/cli.ts" }, splitting: true, chunkNames: "cli/[name]-[hash]" },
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
  check: { ...forNode, entryPoints: { check: "src/check/index.ts" } },
  rules: { ...forNode, entryPoints: { rules: "src/rules/index.ts" } },
  // For developers, and left out of the package.
  tools: {
    ...forNode,
    entryPoints: {
      "tools/count-sheets": "build/count-sheets.ts",
      "tools/screenshots": "test/browser/screenshots.ts",
      "tools/bench": "test/bench/bench.ts",
      "tools/rebuilder": "test/bench/rebuilder.ts",
      "tools/floor": "test/bench/floor.ts",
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
    }),
  );
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const types = spawnSync(process.execPath, [tsc, "--noCheck"], { cwd: root, stdio: ["ignore", 2, 2] });
  return types.status === 0 && results.every(({ status }) => status === "fulfilled");
}
