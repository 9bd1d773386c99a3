import type { Control } from "../harness/markup/index.ts";

/** Whether the HTML itself hides a control. What only the stylesheet hides cannot be told from what is on a tab. */
export const isConcealed = ({ attributes }: Control): boolean =>
  "hidden" in attributes ||
  /display\s*:\s*none/i.test(attributes.style ?? "") ||
  /(?:^|\s)(?:sheet-)?(?:hidden|hide)(?:\s|$)/.test(attributes.class ?? "");
