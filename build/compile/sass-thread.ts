// Runs Sass in a thread of its own, since merely loading it takes a sixth of a build.
import { fileURLToPath } from "node:url";
import { parentPort } from "node:worker_threads";
import { type Exception, initAsyncCompiler } from "sass-embedded";

export interface SassOrder {
  source: string;
  loadPaths: string[];
  sourceMap: boolean;
}

export type SassReply =
  | { css: string; files: string[]; sourceMap: object | undefined }
  | { file: string | undefined; line: number; cause: string };

const compiler = await initAsyncCompiler();

const pathOf = (url: URL | undefined) => (url?.protocol === "file:" ? fileURLToPath(url) : undefined);

async function compile({ source, ...options }: SassOrder): Promise<SassReply> {
  try {
    // Roll20's filter rejects @charset.
    const { css, loadedUrls, sourceMap } = await compiler.compileStringAsync(source, { ...options, charset: false });
    return { css, files: loadedUrls.flatMap((url) => pathOf(url) ?? []), sourceMap };
  } catch (error) {
    const { sassMessage, span } = error as Exception;
    if (!span) throw error;
    return { file: pathOf(span.url), line: span.start.line + 1, cause: sassMessage };
  }
}

parentPort?.on("message", async (order: SassOrder) => parentPort?.postMessage(await compile(order)));
