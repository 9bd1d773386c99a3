import { byId, create } from "./elements.ts";
import { showNotice } from "./notices.ts";

/** Makes a button copy text, and say that it did. */
export function copyOnClick(id: string, text: () => string): void {
  const button = byId(id);
  const label = button.textContent;
  button.setAttribute("aria-live", "polite");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.style.minWidth = `${button.offsetWidth}px`;
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren(label), 1500);
    } catch {
      const field = create("textarea", { className: "play-control", readOnly: true, value: text() });
      showNotice("copy", "warning", create("label", {}, `${label}: the browser refused. Copy it from here.`, field));
      field.select();
    }
  };
}
