// What the build and the server hand to the page.
import type { CompendiumPage } from "../harness/api.ts";

/** From `htmlLine` on, the HTML is that file from `line` on, line for line. With no file, its source is unknown. */
export type OriginRun = [htmlLine: number, file?: string, line?: number];

export interface PlayedSheet {
  /** Titles the page. */
  name: string;
  /** Keeps this sheet's characters apart from other sheets'. Without one, the page's own address does. */
  id?: string | undefined;
  html: string;
  css: string;
  translation?: Record<string, string> | undefined;
  legacy?: boolean | undefined;
  /** The parsed `sheet.json`, for its default settings. */
  manifest?: object | undefined;
  /** The pages that the project offers for dropping. */
  compendium?: CompendiumPage[] | undefined;
  /** In the order of the HTML. */
  origins?: OriginRun[] | undefined;
}

export interface PageData {
  sheet: PlayedSheet;
  live: boolean;
  tools: { workerSource: string; baseCss: string };
}

export interface Remark {
  severity: "error" | "warning";
  text: string;
}

/** News from the server. What it leaves out is unchanged. */
export interface Update {
  /** The last one that built. */
  sheet?: PlayedSheet | undefined;
  /** Why the latest build failed; null once one has succeeded. */
  failure?: string | null | undefined;
  remarks?: Remark[] | undefined;
}
