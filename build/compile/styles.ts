// Compiles the Sass. Every file is loaded by its path under sheet/, so the author's version of it is found first.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { AsyncCompiler, Exception } from "sass-embedded";
import { BuildError } from "../project/build-error.ts";
import { mapFinder, type OriginFinder, sameLines } from "../project/origin.ts";
import type { Overlay } from "../project/overlay.ts";
import { readText, withLf } from "../project/text.ts";

export interface Styles {
  css: string;
  trace(): Promise<OriginFinder>;
}

export class StyleCompiler {
  private compiler: Promise<AsyncCompiler> | undefined;

  constructor(private readonly overlay: Overlay) {}

  /** Sass is slow to start, so it can be asked to before the rest of the sheet is known. */
  warm(): void {
    if (this.hasOwnSass() || !this.overlay.find("style/sheet.css")) void this.started();
  }

  /** Plain CSS is passed on as it is: Sass refuses slips that browsers ignore. A sheet that moved in gets none of ours. */
  async compile(hasMovedIn: boolean): Promise<Styles> {
    const plain = this.hasOwnSass() ? undefined : this.overlay.find("style/sheet.css");
    if (plain) return { css: withLf(readText(plain)), trace: async () => sameLines(plain) };
    if (hasMovedIn && !this.hasOwnSass()) return { css: "", trace: async () => () => undefined };
    const { css, loadedUrls } = await this.run(false);
    this.overlay.note(loadedUrls.filter(({ protocol }) => protocol === "file:").map((url) => fileURLToPath(url)));
    return { css: `${css}\n`, trace: async () => mapFinder((await this.run(true)).sourceMap as object) };
  }

  async close(): Promise<void> {
    await (await this.compiler)?.dispose();
  }

  private hasOwnSass(): boolean {
    const names = ["sheet.scss", "_sheet.scss", "sheet.sass", "_sheet.sass"];
    return names.some((name) => existsSync(join(this.overlay.own, "style", name)));
  }

  private started(): Promise<AsyncCompiler> {
    this.compiler ??= import("sass-embedded").then(({ initAsyncCompiler }) => initAsyncCompiler());
    return this.compiler;
  }

  private async run(sourceMap: boolean) {
    const compiler = await this.started();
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
      const entry = this.overlay.find("style/sheet.scss") as string;
      const file = span.url?.protocol === "file:" ? fileURLToPath(span.url) : entry;
      this.overlay.note([file]);
      throw new BuildError([{ file, line: span.start.line + 1, cause: sassMessage }]);
    }
  }
}
