// What the build and the server hand to the page.

export interface PlayedSheet {
  /** Titles the page, and keeps this sheet's characters apart from other sheets'. */
  name: string;
  html: string;
  css: string;
  translation?: Record<string, string> | undefined;
  legacy?: boolean | undefined;
}

export interface PageData {
  sheet: PlayedSheet;
  workerSource: string;
  baseCss: string;
  live: boolean;
}

export interface Remark {
  severity: "error" | "warning";
  text: string;
}

/** Sent when the page connects, and after every build. */
export interface Update {
  /** The last one that built, if any has. */
  sheet: PlayedSheet | undefined;
  /** Why the latest build failed. */
  failure: string | undefined;
  remarks: Remark[];
}
