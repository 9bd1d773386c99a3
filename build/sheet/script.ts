// Compiles src/workers into the sheet's one script block.
import { SourceMap } from "node:module";
import { runInThisContext } from "node:vm";
import { type BuildContext, type BuildFailure, type BuildOptions, context } from "esbuild";
import type { Description } from "../../src/workers/describe.ts";
import type { SheetData } from "../../src/workers/start.ts";
import { BuildError } from "../build-error.ts";
import { inPackage } from "../package.ts";
import { PRIVATE_NAMES } from "./private-names.ts";

export const WORKER_FOLDERS = [inPackage("src/workers"), inPackage("src/rules")];

const mangleProps = new RegExp(`^(${PRIVATE_NAMES.join("|")})$`);

interface Workers {
  scriptFor(data: SheetData): string;
  describe(data: SheetData): Description;
}

type Bundler = Promise<BuildContext<{ write: false }>>;

const bundlerOf = (entry: string, options: BuildOptions): Bundler =>
  context({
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

async function bundle(bundler: Bundler) {
  try {
    return await (await bundler).rebuild();
  } catch (error) {
    const { errors } = error as BuildFailure;
    if (!errors) throw error;
    throw new BuildError(
      errors.map(({ location, text }) => ({
        file: inPackage(location?.file ?? "src/workers"),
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

/** Keeps esbuild's parse of each file from one build to the next. */
export class WorkerCompiler {
  private readonly bundlers = [
    bundlerOf("main.ts", { target: "es2020", minify: true, mangleProps, mangleCache: {}, lineLimit: 1000 }),
    // Bundled afresh, and not imported, so that a running server sees an edit to the field table.
    bundlerOf("describe.ts", { globalName: "workers", sourcemap: "external", sourcesContent: false }),
  ] as const;

  async compile(): Promise<Workers> {
    const [main, describing] = await Promise.all([bundle(this.bundlers[0]), bundle(this.bundlers[1])]);
    const [script] = main.outputFiles.map(({ text }) => text);
    const [sourceMap, description] = describing.outputFiles.map(({ text }) => text);
    let workers: Pick<Workers, "describe"> | undefined;
    return {
      scriptFor: (data) =>
        `<script type="text/worker">\n{const SHEET_DATA=${asScript(data, main.mangleCache)};\n${script}}\n</script>`,
      describe(data) {
        try {
          workers ??= runInThisContext(`(() => {${description}\nreturn workers})()`, "workers.bundle") as Workers;
          return workers.describe(data);
        } catch (error) {
          throw atSource(error as Error, sourceMap as string);
        }
      },
    };
  }

  async close(): Promise<void> {
    for (const bundler of this.bundlers) await (await bundler).dispose();
  }
}
