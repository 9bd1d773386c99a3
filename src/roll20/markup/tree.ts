import type { DefaultTreeAdapterTypes as Tree } from "parse5";

export type TreeElement = Tree.Element;
export type TreeParent = Tree.ParentNode;

export const attributeOf = (element: TreeElement, name: string): string | undefined =>
  element.attrs.find((attribute) => attribute.name === name)?.value;

export const lineOf = (element: TreeElement): number => element.sourceCodeLocation?.startLine ?? 1;

export const columnOf = (element: TreeElement): number => element.sourceCodeLocation?.startCol ?? 1;

export const textOf = (parent: TreeParent): string =>
  parent.childNodes.map((node) => ("value" in node ? node.value : "")).join("");

/** Every element below `parent`, in document order. Unclosed tags nest too deep for recursion. */
export function* elementsIn(parent: TreeParent): Generator<TreeElement> {
  const pending = parent.childNodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!("tagName" in node)) continue;
    yield node;
    for (const child of node.childNodes.toReversed()) pending.push(child);
  }
}
