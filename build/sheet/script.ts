// Compiles src/workers into the sheet's one script block.
import { SourceMap } from "node:module";
import { runInThisContext } from "node:vm";
import type { BuildFailure, BuildOptions, BuildResult } from "esbuild";
import type { Description } from "../../src/workers/describe.ts";
import type { SheetData } from "../../src/workers/start.ts";
import { BuildError } from "../build-error.ts";
import { inPackage } from "../package.ts";
import { PRIVATE_NAMES } from "./private-names.ts";

export const WORKER_FOLDERS = [inPackage("src/workers"), inPackage("src/rules")];

export interface Workers {
  scriptFor(data: SheetData): string;
  describe(data: SheetData): Description;
}

async function bundle(entry: string, options: BuildOptions): Promise<BuildResult<{ write: false }>> {
  const { build } = await import("esbuild");
  try {
    return await build({
      absWorkingDir: inPackage(),
      entryPoints: [`src/workers/${entry}`],
      outfile: "bundle.js",
      bundle: true,
      logLevel: "silent",
      // A project's own tsconfig.json must not change the bytes.
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, alwaysStrict: true } },
      ...options,
      write: false,
    });
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (!errors) throw error;
    throw new BuildError(
      errors.map(({ location, text }) => ({
        file: inPackage(location?.file ?? entry),
        line: location?.line,
        cause: text,
      })),
    );
  }
}

/** Roll20 cuts the script out by pattern, so the data may hold no tag; and pure ASCII survives any editor. */
function asScript({ game, words, translated }: SheetData, shortNames: Record<string, unknown> = {}): string {
  const rename = (token: string) => token.replace(/^"(\w+)":$/, (_, key: string) => `${shortNames[key] ?? key}:`);
  const renamed = JSON.stringify(game).replace(/"(?:[^"\\]|\\.)*":?/g, rename);
  const data = `{game:${renamed},words:${JSON.stringify(words)},translated:${translated}}`;
  return data.replace(/[<\u007f-\uffff]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function atSource(error: Error, sourceMap: string): BuildError {
  const [, line = 1, column = 1] = /workers\.bundle:(\d+):(\d+)/.exec(error.stack ?? "") ?? [];
  const origin = new SourceMap(JSON.parse(sourceMap)).findEntry(Number(line) - 1, Number(column) - 1);
  const place =
    "originalSource" in origin ? { file: inPackage(origin.originalSource), line: origin.originalLine + 1 } : undefined;
  return new BuildError([{ file: inPackage("src/workers"), ...place, cause: error.message }]);
}

export async function compileWorkers(): Promise<Workers> {
  const mangleProps = new RegExp(`^(${PRIVATE_NAMES.join("|")})$`);
  const [main, describing] = await Promise.all([
    bundle("main.ts", { target: "es2020", minify: true, mangleProps, mangleCache: {}, lineLimit: 1000 }),
    // Bundled afresh, and not imported, so that a running server sees an edit to the field table.
    bundle("describe.ts", { globalName: "workers", sourcemap: "external", sourcesContent: false }),
  ]);
  const [script] = main.outputFiles.map(({ text }) => text);
  const [sourceMap, description] = describing.outputFiles.map(({ text }) => text);
  return {
    scriptFor: (data) =>
      `<script type="text/worker">\n{const SHEET_DATA=${asScript(data, main.mangleCache)};\n${script}}\n</script>`,
    describe(data) {
      try {
        return runInThisContext(`(() => {${description}\nreturn workers})()`, "workers.bundle").describe(data);
      } catch (error) {
        throw atSource(error as Error, sourceMap as string);
      }
    },
  };
}
