const translatedAttributes = ["title", "alt", "aria-label", "label", "placeholder"];

export type Translation = Record<string, string>;

export const wordsFor = (translation: Translation, key: string): string | undefined =>
  Object.hasOwn(translation, key) ? String(translation[key]) : undefined;

function translateContent(element: Element, key: string, translation: Translation): void {
  const text = wordsFor(translation, key);
  if (text === undefined) {
    const mark = element.ownerDocument.createElement("span");
    mark.style.color = "red";
    mark.textContent = `[${key}]`;
    element.replaceChildren(element.matches("option, textarea") ? `[${key}]` : mark);
    return;
  }
  const variables = element.getAttribute("data-i18n-vars")?.split("|") ?? [];
  const filled = text.replace(/\{\{(\d+)\}\}/g, (slot, place) => variables[Number(place)] ?? slot);
  // Parsing is the slow part, and most strings have no markup.
  if (/[<&]/.test(filled)) element.innerHTML = filled;
  else element.textContent = filled;
}

function sortList(list: Element, order: string): void {
  const items = [...list.querySelectorAll("[data-i18n-list-item]")];
  const keys = order.split(",").map((key) => key.trim());
  const rank = (item: Element) => keys.indexOf(item.getAttribute("data-i18n-list-item") ?? "");
  if (items.some((item) => rank(item) < 0)) return;
  const slots = items.map((item) => {
    const slot = list.ownerDocument.createTextNode("");
    item.replaceWith(slot);
    return slot;
  });
  for (const [place, item] of items.toSorted((one, other) => rank(one) - rank(other)).entries()) {
    slots[place]?.replaceWith(item);
  }
}

/** Puts the translation's words into elements marked `data-i18n`. A missing key shows as a red `[key]`. */
export function translate(root: ParentNode, translation: Translation): void {
  // An option with no value would otherwise store its translated words.
  for (const option of root.querySelectorAll<HTMLOptionElement>("option[data-i18n]:not([value])")) {
    option.setAttribute("value", option.value);
  }
  for (const element of root.querySelectorAll("[data-i18n]")) {
    translateContent(element, element.getAttribute("data-i18n") ?? "", translation);
  }
  for (const name of translatedAttributes) {
    for (const element of root.querySelectorAll(`[data-i18n-${name}]`)) {
      const key = element.getAttribute(`data-i18n-${name}`) ?? "";
      element.setAttribute(name, wordsFor(translation, key) ?? `[${key}]`);
    }
  }
  for (const list of root.querySelectorAll("[data-i18n-list]")) {
    sortList(list, wordsFor(translation, list.getAttribute("data-i18n-list") ?? "") ?? "");
  }
}
