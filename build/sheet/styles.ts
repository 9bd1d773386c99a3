// Compiles the Sass. Every file is loaded by its path under sheet/, so the GM's version of it is found first.
import { SourceMap, type SourceMapPayload } from "node:module";
import { fileURLToPath } from "node:url";
import { type AsyncCompiler, type Exception, initAsyncCompiler } from "sass-embedded";
import { findRejections } from "../../src/harness/css/rejections.ts";
import { BuildError, type Fault } from "../build-error.ts";
import type { Overlay } from "../overlay.ts";

export class StyleCompiler {
  private readonly compiler: Promise<AsyncCompiler> = initAsyncCompiler();

  constructor(private readonly overlay: Overlay) {}

  async compile(): Promise<string> {
    const { css } = await this.run(false);
    const rejections = findRejections(css);
    if (rejections.length === 0) return `${css}\n`;

    const map = new SourceMap((await this.run(true)).sourceMap as unknown as SourceMapPayload);
    const faults = rejections.map(({ offset, text }): Fault => {
      const lines = css.slice(0, offset).split("\n");
      const origin = map.findEntry(lines.length - 1, lines.at(-1)?.length ?? 0);
      const cause = `Roll20 throws out the chat cards' styles if a stylesheet holds "${text}". Write it another way.`;
      if (!("originalSource" in origin)) return { file: this.entry(), cause };
      return { file: fileURLToPath(origin.originalSource), line: origin.originalLine + 1, cause };
    });
    throw new BuildError(faults);
  }

  async close(): Promise<void> {
    await (await this.compiler).dispose();
  }

  private entry(): string {
    return this.overlay.find("style/sheet.scss") as string;
  }

  private async run(sourceMap: boolean) {
    const compiler = await this.compiler;
    try {
      // Roll20's filter rejects @charset.
      return await compiler.compileStringAsync('@use "style/sheet";', {
        loadPaths: this.overlay.folders,
        charset: false,
        sourceMap,
      });
    } catch (error) {
      const { sassMessage, span } = error as Exception;
      if (!span) throw error;
      throw new BuildError([
        { file: span.url ? fileURLToPath(span.url) : this.entry(), line: span.start.line + 1, cause: sassMessage },
      ]);
    }
  }
}
