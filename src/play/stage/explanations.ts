// Notices for the moments when a sheet would otherwise just seem broken.
import type { Call, CompendiumPage } from "../../harness/api.ts";
import { lookUp, search } from "../../harness/compendium/search.ts";
import { shortened } from "../ui/elements.ts";
import { showNotice } from "../ui/notices.ts";

const finders: Record<string, (pages: CompendiumPage[], asked: unknown) => boolean> = {
  getCompendiumPage: (pages, asked) => Object(lookUp(pages, asked)).data?.Category !== undefined,
  getCompendiumQuery: (pages, asked) => search(pages, asked).length > 0,
};

const explained = new Set<string>();

function explainOnce(topic: string, text: string): void {
  if (!explained.has(topic)) showNotice(topic, "info", text);
  explained.add(topic);
}

/** For a worker that asks for what only Roll20 has. */
export function explainLack({ name, args }: Call, pages: CompendiumPage[]): void {
  if (name === "startCharactermancer") {
    explainOnce("mancer", "The sheet asked for the Charactermancer, which only Roll20 has. Fill it in by hand.");
  }
  const missing = [args[0]].flat().filter((asked) => finders[name]?.(pages, asked) === false);
  if (missing.length === 0) return;
  const sought = shortened(missing.map((asked) => JSON.stringify(asked)).join(", "), 200);
  showNotice(
    "lookup",
    "info",
    `The sheet looked for ${sought} in the compendium. Add the page under Compendium, and try again.`,
  );
}

export function explainMissingPictures(root: EventTarget): void {
  const explain = ({ target }: Event) => {
    const address = (target as Element).getAttribute?.("src");
    if (!address || !/^https?:/i.test(address)) return;
    explainOnce("pictures", "A picture from the web did not load. If text is hard to read without it, try Dark.");
  };
  root.addEventListener("error", explain, true);
}

export function explainEnter(sheet: Document): void {
  let isEntering = false;
  sheet.addEventListener(
    "keydown",
    ({ key, target }) => {
      isEntering = key === "Enter" && (target as Element).localName === "input";
    },
    true,
  );
  for (const type of ["keyup", "pointerdown"]) sheet.addEventListener(type, () => (isEntering = false));
  sheet.addEventListener("click", ({ target }) => {
    if (!isEntering || !(target as Element).matches("button[type=roll], button[type=action]")) return;
    const cure = "A sheet prevents it by starting with <button hidden disabled></button>.";
    explainOnce("enter", `Enter in a field pressed the sheet's first button, as browsers do in a form. ${cure}`);
  });
}
