import type { Remark } from "./data.ts";
import { byId, create } from "./elements.ts";

const shown = new Map<string, HTMLElement>();

export function clearNotice(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** Shows a notice above the sheet, in place of any earlier one on the topic. */
export function showNotice(topic: string, severity: Remark["severity"], content: string | Node): void {
  const dismiss = create("button", { type: "button", className: "play-button", onclick: () => clearNotice(topic) });
  dismiss.append("Dismiss");
  const body = create("div", { className: "play-notice-text" }, content);
  const notice = create("div", { className: `play-notice play-${severity}`, role: "alert" }, body, dismiss);
  const earlier = shown.get(topic);
  if (earlier?.textContent === notice.textContent) return;
  if (earlier) earlier.replaceWith(notice);
  else byId("notices").append(notice);
  shown.set(topic, notice);
}
