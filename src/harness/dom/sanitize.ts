// What Roll20 does to a sheet's elements before it shows them.
import { isExtraAttribute } from "../../roll20/markup/controls.ts";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const removed = words("script style link meta base title iframe frame object embed svg math video audio template");
const unwrapped = words("form optgroup meter progress");
const legacyElements = words(`div span p br hr b i strong em h1 h2 h3 h4 h5 h6 ul ol li img label input textarea select
  option optgroup button fieldset table caption thead tbody tfoot tr th td`);

const removedAttribute = /^(on.*|autoplay|autofocus|download|form.*|srcdoc|ping)$/;
const keptByLegacy = /^(sheet-|attr_|roll_|act_|repeating_)/;

export const isStripped = (tag: string, legacy: boolean): boolean =>
  legacy ? !legacyElements.has(tag) : removed.has(tag) || unwrapped.has(tag);

export const isAttributeStripped = (name: string, legacy: boolean): boolean =>
  removedAttribute.test(name) || (legacy && name === "id");

export interface SanitizeRules {
  legacy: boolean;
  keepsExtraAttributes: boolean;
}

function sanitizeAttributes(element: Element, { legacy, keepsExtraAttributes }: SanitizeRules): void {
  for (const name of element.getAttributeNames()) {
    const isUnsafeLink = name === "href" && !/^(https?:|mailto:|#)/i.test(element.getAttribute(name) ?? "");
    const isDropped = !keepsExtraAttributes && isExtraAttribute(name);
    if (isAttributeStripped(name, legacy) || isUnsafeLink || isDropped) element.removeAttribute(name);
  }
  if (legacy && element.hasAttribute("class")) {
    element.className = Array.from(element.classList, (name) =>
      keptByLegacy.test(name) ? name : `sheet-${name}`,
    ).join(" ");
  }
}

export function sanitize(root: ParentNode, rules: SanitizeRules): void {
  for (const element of root.querySelectorAll("*")) {
    const tag = element.localName;
    if (removed.has(tag)) element.remove();
    else if (isStripped(tag, rules.legacy)) element.replaceWith(...element.childNodes);
    else sanitizeAttributes(element, rules);
  }
}
