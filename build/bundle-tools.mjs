// Compiles the command line, the package's exports and their types into lib/.
import { execFile } from "node:child_process";
import { relative } from "node:path";
import { promisify } from "node:util";
import { keepOnly, redoIfStale, save } from "./stamps.mjs";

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
    entryPoints: { cli: "build/cli/main.ts", "tools/rebuilder": "test/bench/rebuilder.ts" },
    splitting: true,
    chunkNames: "cli/[name]-[hash]",
  },
  sass: { ...forNode, ...withLibraries, entryPoints: { "sass-thread": "build/compile/sass-thread.ts" } },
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
  tools: {
    ...forNode,
    entryPoints: {
      "tools/count-sheets": "build/cli/count-sheets.ts",
      "tools/screenshots": "test/browser/screenshots.ts",
      "tools/bench": "test/bench/bench.ts",
    },
  },
};

/** A change in one of these may change anything. */
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json", "build/bundle-tools.mjs"];

/**
 * @param {string} root
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(root, options) {
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: root,
    outdir: "lib",
    bundle: true,
    write: false,
    metafile: true,
  });
  outputFiles.forEach(save);
  const read = Object.keys(metafile.inputs).filter((path) => !path.startsWith("(disabled)"));
  return { read: [...SETTINGS, ...read], wrote: Object.keys(metafile.outputs) };
}

/** @param {string} root */
async function writeTypes(root) {
  const settings = "build/types.tsconfig.json";
  const tsc = ["node_modules/typescript/bin/tsc", "-p", settings, "--noCheck", "--listFiles", "--listEmittedFiles"];
  const { stdout } = await promisify(execFile)(process.execPath, tsc, { cwd: root }).catch((error) => {
    console.error(error.stdout?.match(/^.*error TS.*$/gm)?.join("\n") ?? error.message);
    throw error;
  });
  const listed = (/** @type {RegExp} */ line) => (stdout.match(line) ?? []).map((path) => relative(root, path));
  return { read: [...SETTINGS, settings, ...listed(/^(?!TSFILE: ).+/gm)], wrote: listed(/(?<=^TSFILE: ).+/gm) };
}

/**
 * Resolves to whether everything compiled; the compilers print what did not.
 * @param {string} root
 */
export async function bundleTools(root) {
  const results = await Promise.allSettled([
    redoIfStale(root, "types", () => writeTypes(root)),
    ...Object.entries(bundles).map(([name, options]) => redoIfStale(root, name, () => bundle(root, options))),
  ]);
  const made = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  if (made.length === results.length) keepOnly(root, made.flat());
  return made.length === results.length;
}
