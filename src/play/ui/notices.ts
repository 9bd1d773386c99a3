import type { Remark } from "../data.ts";
import { button, byId, create } from "./elements.ts";

const shown = new Map<string, HTMLElement>();

export function clearNotice(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** Shows a notice below the sheet, in place of any earlier one on the topic. Each of its buttons also closes it. */
export function showNotice(
  topic: string,
  severity: Remark["severity"] | "info",
  content: string | Node,
  answers: Record<string, () => void> = {},
): void {
  const buttons = Object.entries({ ...answers, Dismiss: answers.Dismiss }).map(([label, answer]) =>
    button(label, () => {
      clearNotice(topic);
      answer?.();
    }),
  );
  const body = create("div", { className: "play-notice-text" }, content);
  const role = severity === "info" ? "status" : "alert";
  const notice = create("div", { className: `play-notice play-${severity}`, role }, body, ...buttons);
  const earlier = shown.get(topic);
  if (earlier?.textContent === notice.textContent) return;
  if (earlier) earlier.replaceWith(notice);
  else byId("notices").append(notice);
  shown.set(topic, notice);
}
