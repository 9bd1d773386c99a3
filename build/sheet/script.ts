// Bundles a sheet's TypeScript, with all that it imports, into the text of its one script block.
import { dirname, resolve } from "node:path";
import { type BuildContext, type BuildFailure, type BuildOptions, context, type Plugin } from "esbuild";
import { BuildError } from "../build-error.ts";
import { inPackage } from "../package.ts";
import { readText } from "../text.ts";

/** Where the script starts: declarations for the engine, or a worker that calls Roll20 itself. */
export interface Entry {
  kind: "engine" | "worker";
  file: string;
  /** The export that holds the declarations, if it is not the default one. */
  name?: string;
}

export interface Bundle extends Entry {
  code: string;
  /** Its sources are paths from the package's folder. */
  sourceMap: string;
  /** Every file that went in. */
  inputs: string[];
}

/** The name under which the script finds what the build hands it. */
export const HANDOVER = "SHEET_DATA";

const EXPORTS: Record<string, string> = {
  "orbwright/sheet": "src/engine/index.ts",
  "orbwright/game": "src/workers/index.ts",
  "orbwright/rules": "src/rules/index.ts",
};

const plugin = (folder: string): Plugin => ({
  name: "orbwright",
  setup(build) {
    // The running copy serves, so that a build needs no `npm install` and never mixes two versions.
    build.onResolve({ filter: /^orbwright(\/|$)/ }, ({ path }) => {
      const source = EXPORTS[path];
      const text = `A sheet cannot import "${path}". It can import ${Object.keys(EXPORTS).join(", ")}.`;
      return source ? { path: inPackage(source) } : { errors: [{ text }] };
    });
    // esbuild reads only UTF-8, and an author's editor may not write it.
    const own = new RegExp(
      `^${folder.replace(/[^\w/-]/g, (mark) => (mark < "~" ? `\\${mark}` : mark))}.*\\.[cm]?[jt]s$`,
    );
    build.onLoad({ filter: own }, ({ path }) => ({ contents: readText(path), loader: /ts$/.test(path) ? "ts" : "js" }));
  },
});

function optionsFor({
  kind,
  file,
  name = "default",
}: Entry): Pick<BuildOptions, "entryPoints" | "stdin" | "minify" | "lineLimit"> {
  if (kind === "worker") return { entryPoints: [file] };
  const contents = `import { start } from "./src/engine/run/start.ts";
import { ${name} as sheet } from ${JSON.stringify(file)};
${HANDOVER}.blueprint = start(self, sheet, ${HANDOVER});`;
  return { stdin: { contents, resolveDir: inPackage() }, minify: true, lineLimit: 1000 };
}

function asBuildError(error: unknown, { file }: Entry): unknown {
  const faults = (error as Partial<BuildFailure>).errors?.map(({ location, text, detail }) => {
    if (detail instanceof BuildError) return detail.faults;
    if (location && location.file !== "<stdin>") {
      return { file: resolve(inPackage(), location.file), line: location.line, cause: text };
    }
    const cause = /"default"/.test(text) ? "It must end in a sheet: export default defineSheet((s) => ...)." : text;
    return { file, line: 1, cause };
  });
  return faults ? new BuildError(faults.flat()) : error;
}

type Bundler = Promise<BuildContext<{ write: false; metafile: true }>>;

/** Keeps esbuild's parse of each file from one build to the next. */
export class ScriptCompiler {
  private readonly bundlers = new Map<string, Bundler>();

  async compile(entry: Entry): Promise<Bundle> {
    const bundler: Bundler =
      this.bundlers.get(entry.file) ??
      context({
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
        // A project's own tsconfig.json must not change the bytes.
        tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, alwaysStrict: true } },
        plugins: [plugin(dirname(entry.file))],
        ...optionsFor(entry),
        write: false,
        metafile: true,
      });
    this.bundlers.set(entry.file, bundler);
    try {
      const { outputFiles, metafile } = await (await bundler).rebuild();
      const [sourceMap, code] = outputFiles.map(({ text }) => text) as [string, string];
      const inputs = Object.keys(metafile.inputs).flatMap((path) =>
        path === "<stdin>" ? [] : resolve(inPackage(), path),
      );
      // The comment before each module holds its path on this machine.
      return { ...entry, code: code.replace(/^ {2}\/\/ .*\/(?=[^/\n]+$)/gm, "  // "), sourceMap, inputs };
    } catch (error) {
      throw asBuildError(error, entry);
    }
  }

  async close(): Promise<void> {
    for (const bundler of this.bundlers.values()) await (await bundler).dispose();
  }
}
