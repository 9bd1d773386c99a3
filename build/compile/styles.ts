// Compiles the Sass. Every file is loaded by its path under sheet/, so the author's version of it is found first.
import { fileURLToPath } from "node:url";
import { type AsyncCompiler, type Exception, initAsyncCompiler } from "sass-embedded";
import { findRejections } from "../../src/roll20/css/rejections.ts";
import { BuildError, type BuildFault } from "../project/build-error.ts";
import type { OriginFinder } from "../project/origin.ts";
import type { Overlay } from "../project/overlay.ts";

export class StyleCompiler {
  private readonly compiler: Promise<AsyncCompiler> = initAsyncCompiler();

  constructor(private readonly overlay: Overlay) {}

  async compile(): Promise<string> {
    const { css, loadedUrls } = await this.run(false);
    this.overlay.note(loadedUrls.filter(({ protocol }) => protocol === "file:").map((url) => fileURLToPath(url)));
    const rejections = findRejections(css);
    if (rejections.length === 0) return `${css}\n`;

    const originOf = await this.trace();
    const faults = rejections.map(({ offset, text }): BuildFault => {
      const lines = css.slice(0, offset).split("\n");
      const cause = `Roll20 throws out the chat cards' styles if a stylesheet holds "${text}". Write it another way.`;
      return { file: this.entry(), ...originOf(lines.length, (lines.at(-1)?.length ?? 0) + 1), cause };
    });
    throw new BuildError(faults);
  }

  /** Compiles again, with a source map. */
  async trace(): Promise<OriginFinder> {
    const [{ sourceMap }, { mapFinder }] = await Promise.all([this.run(true), import("../project/origin.ts")]);
    return mapFinder(sourceMap as object);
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
      const file = span.url?.protocol === "file:" ? fileURLToPath(span.url) : this.entry();
      this.overlay.note([file]);
      throw new BuildError([{ file, line: span.start.line + 1, cause: sassMessage }]);
    }
  }
}
