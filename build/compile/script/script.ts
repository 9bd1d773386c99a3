// Bundles a sheet's TypeScript, with all that it imports, into the text of its one script block.
import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { posix, resolve } from "node:path";
import type { BuildFailure, BuildOptions, Message, OnResolveArgs, OnResolveResult, Plugin } from "esbuild";
import { BuildError, type BuildFault } from "../../project/build-error.ts";
import { mapFinder, type OriginFinder } from "../../project/origin.ts";
import { inPackage } from "../../project/package.ts";
import type { Entry } from "../../project/source.ts";
import { isUtf8File, readText } from "../../project/text.ts";
import { isAuthors, isOurs } from "./authors.ts";

export interface Bundle extends Entry {
  code: string;
  /** Its sources are paths from the package's folder. */
  sourceMap: string;
  originOf: OriginFinder;
  /** Every file that went in. */
  inputs: string[];
}

/** The name under which the script finds what the build hands it. */
export const HANDOVER = "SHEET_DATA";

const STDIN = "<stdin>";

/** The running copy serves, so that a build needs no `npm install` and never mixes two versions. */
const EXPORTS: Record<string, string> = {
  "orbwright/sheet": inPackage("src/engine/index.ts"),
  "orbwright/game": inPackage("src/workers/index.ts"),
  "orbwright/rules": inPackage("src/rules/index.ts"),
};

/** The last makes any other import of ours fail. */
const ALIASES = { ...EXPORTS, orbwright: inPackage("not-for-sheets") };

function resolveExport({ path }: OnResolveArgs): OnResolveResult {
  const source = EXPORTS[path];
  if (source) return { path: source };
  const text =
    path === "orbwright/worker"
      ? `"${path}" holds only types. Name it in "types" in tsconfig.json, and do not import it.`
      : `A sheet cannot import "${path}". It can import ${Object.keys(EXPORTS).join(", ")}.`;
  return { errors: [{ text }] };
}

const pluginFor = ({ file }: Entry): Plugin => ({
  name: "orbwright",
  setup(build) {
    build.onResolve({ filter: /^orbwright(\/|$)/ }, resolveExport);
    if (isOurs(file)) return;
    // esbuild reads only UTF-8, and an author's editor may not write it.
    build.onLoad({ filter: /\.([cm]?[jt]s|json)$/ }, ({ path }) =>
      isAuthors(path) ? { contents: readText(path), loader: "default" } : undefined,
    );
  },
});

/** How an engine's script is cut down for Roll20. */
export interface Trim {
  /** Those that it makes, of the calls that bring their own code. */
  calls: string[];
  minify: boolean;
}

function inputFor({ kind, file, name = "default" }: Entry, trim: Trim | undefined): BuildOptions {
  if (kind === "worker") return { entryPoints: [file] };
  const calls = trim ? `{ ${trim.calls.join(", ")} }` : undefined;
  const contents = `import ${calls ?? "* as calls"} from "./src/engine/features/calls.ts";
import { startWith } from "./src/engine/run/start.ts";
import { ${name} as sheet } from ${JSON.stringify(file)};
${HANDOVER}.blueprint = startWith(${calls ?? "calls"}, self, sheet, ${HANDOVER});`;
  return { stdin: { contents, resolveDir: inPackage() }, ...(trim?.minify && { minify: true, lineLimit: 1000 }) };
}

/** An import would first scan it for its exports, and a sheet that has just moved in needs none of it. */
function esbuild(): typeof import("esbuild") {
  // It is written in Go, whose default is to collect so often that a bundle this small costs a third more.
  process.env.GOGC ??= "400";
  return createRequire(import.meta.url)("esbuild");
}

const optionsFor = (entry: Entry, trim?: Trim) =>
  ({
    absWorkingDir: inPackage(),
    outfile: "bundle.js",
    bundle: true,
    format: "iife",
    target: "es2020",
    // In a tagged template, esbuild could not escape a tag or a character that Roll20 breaks on.
    supported: { "template-literal": false },
    sourcemap: "external",
    sourcesContent: false,
    legalComments: "none",
    logLevel: "silent",
    // A project's own tsconfig.json must not change the bytes. Most published workers need sloppy mode.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, alwaysStrict: entry.kind === "engine" } },
    ...inputFor(entry, trim),
    write: false,
    metafile: true,
  }) satisfies BuildOptions;

function faultOf({ location, text }: Message, { file }: Entry): BuildFault {
  if (location && location.file !== STDIN) {
    return { file: resolve(inPackage(), location.file), line: location.line, cause: text };
  }
  const cause = /"default"/.test(text) ? "It must end in a sheet: export default defineSheet((s) => ...)." : text;
  return { file, line: 1, cause };
}

function asBuildError(error: unknown, entry: Entry): unknown {
  const { errors } = error as Partial<BuildFailure>;
  if (!errors) return error;
  // What reading a file threw says the cause and the place already.
  const unreadable = errors.find(({ detail }) => detail instanceof Error);
  return unreadable?.detail ?? new BuildError(errors.map((each) => faultOf(each, entry)));
}

/** Readable code names each module by its path on this machine. */
function withoutFolders(code: string, paths: string[]): string {
  const anyPath = paths.map((path) => path.replace(/[^\w/]/g, "\\$&")).join("|");
  return code.replace(new RegExp(anyPath, "g"), (path) => posix.basename(path));
}

/** How the bundler finds our exports and reads the author's files. */
type Reading = Pick<BuildOptions, "alias" | "plugins">;

async function bundleOf(entry: Entry, trim: Trim | undefined, reading: Reading): Promise<Bundle> {
  const { outputFiles, metafile } = await esbuild()
    .build({ ...optionsFor(entry, trim), ...reading })
    .catch((error) => Promise.reject(asBuildError(error, entry)));
  const [sourceMap, text] = outputFiles.map((file) => file.text) as [string, string];
  const paths = Object.keys(metafile.inputs).filter((path) => path !== STDIN);
  const code = trim?.minify ? text : withoutFolders(text, paths);
  const inputs = paths.map((path) => resolve(inPackage(), path));
  return { ...entry, code, sourceMap, originOf: mapFinder(sourceMap, inPackage()), inputs };
}

/** Without `trim`, the script is readable and can make any call. */
export async function bundleScript(given: Entry, trim?: Trim): Promise<Bundle> {
  // esbuild follows links, so its paths are all real ones.
  const entry = { ...given, file: realpathSync(given.file) };
  // A plugin makes esbuild wait for this thread, so it is kept for decoding a file and for explaining a failure.
  const bundle = await bundleOf(entry, trim, { alias: ALIASES }).catch(() => undefined);
  if (bundle?.inputs.filter(isAuthors).every(isUtf8File)) return bundle;
  return bundleOf(entry, trim, { plugins: [pluginFor(entry)] });
}
