import type { DropTarget, Markup } from "../../roll20/markup/index.ts";
import type { RowAddress } from "../../roll20/names.ts";
import { rowAround } from "./sections.ts";

const selector = ".compendium-drop-target, .sheet-compendium-drop-target";

export interface ShownTarget {
  element: Element;
  target: DropTarget;
  row: RowAddress | undefined;
}

/** The element as the HTML has it: for one in a row, that of the hidden fieldset. */
function originalOf(element: Element): Element | undefined {
  const row = element.closest(".repitem");
  const fieldset = row?.parentElement?.previousElementSibling;
  return row ? fieldset?.querySelectorAll(selector)[[...row.querySelectorAll(selector)].indexOf(element)] : element;
}

/** Each place in a shown sheet where a compendium page can be dropped, in document order. */
export function dropTargetsIn(root: ParentNode, markup: Markup | undefined): ShownTarget[] {
  const elements = [...root.querySelectorAll(selector)];
  const originals: (Element | undefined)[] = elements.filter((element) => !element.closest(".repitem"));
  return elements.flatMap((element) => {
    const [target, row] = [markup?.dropTargets[originals.indexOf(originalOf(element))], rowAround(element)];
    return target && target.section === row?.section ? [{ element, target, row }] : [];
  });
}
