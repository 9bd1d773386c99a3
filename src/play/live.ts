import type { PlayedSheet, Remark, Update } from "./data.ts";
import { counted, create } from "./ui/elements.ts";
import { clearNotice, showNotice } from "./ui/notices.ts";

function showRemarks(remarks: Remark[]): void {
  const errors = remarks.filter(({ severity }) => severity === "error").length;
  const tally = `${counted(errors, "error")} and ${counted(remarks.length - errors, "warning")}`;
  const items = remarks.map(({ severity, text }) => create("li", {}, create("b", {}, severity), ` ${text}`));
  const details = create(
    "details",
    {},
    create("summary", {}, `The checker found ${tally}`),
    create("ul", {}, ...items),
  );
  if (remarks.length === 0) clearNotice("remarks");
  else showNotice("remarks", errors > 0 ? "error" : "warning", details);
}

function showFailure(failure: string | null, hasSheet: boolean): void {
  const headline = create("b", {}, `The build failed.${hasSheet ? " This is the last sheet that built." : ""}`);
  if (failure === null) clearNotice("build");
  else showNotice("build", "error", create("div", {}, headline, create("pre", {}, failure)));
}

/** Follows the server that this page came from. */
export function followServer(onSheet: (sheet: PlayedSheet) => void): void {
  let server: EventSource | undefined;
  let hasSheet = false;
  let lastRemarks = "";

  // A browser allows a server only a few connections, so a hidden tab gives its own up.
  function connectIfVisible(): void {
    server?.close();
    if (document.hidden) return;
    server = new EventSource("/events");
    server.onerror = () => showNotice("server", "warning", "The server has stopped, so edits will not show here.");
    server.onmessage = ({ data }) => {
      const { sheet, failure, remarks }: Update = JSON.parse(data);
      clearNotice("server");
      hasSheet ||= sheet !== undefined;
      if (sheet) onSheet(sheet);
      if (sheet || failure !== undefined) showFailure(failure ?? null, hasSheet);
      // Remarks that were dismissed stay away until they differ.
      if (!remarks || JSON.stringify(remarks) === lastRemarks) return;
      lastRemarks = JSON.stringify(remarks);
      showRemarks(remarks);
    };
  }

  document.addEventListener("visibilitychange", connectIfVisible);
  connectIfVisible();
}
