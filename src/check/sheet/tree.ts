import { sectionInClass } from "../../roll20/markup/controls.ts";
import { attributeOf, type TreeElement } from "../../roll20/markup/index.ts";

export const has = (element: TreeElement, name: string): boolean => attributeOf(element, name) !== undefined;

export const isField = (element: TreeElement): boolean => /^attr_/i.test(attributeOf(element, "name") ?? "");

export const isUnclosed = ({ sourceCodeLocation: place }: TreeElement): boolean => Boolean(place) && !place?.endTag;

export const classesOf = (element: TreeElement): string[] => attributeOf(element, "class")?.match(/\S+/g) ?? [];

export const parentOf = ({ parentNode }: TreeElement): TreeElement | undefined =>
  parentNode && "tagName" in parentNode ? parentNode : undefined;

/** The element, and then those around it, innermost first. */
export function* outwardFrom(element: TreeElement | undefined): Generator<TreeElement> {
  for (let around = element; around; around = parentOf(around)) yield around;
}

/** The name of the repeating section that an element opens, as spelled and without `repeating_`. */
export const sectionOpenedBy = (element: TreeElement): string | undefined =>
  element.tagName === "fieldset" ? sectionInClass(attributeOf(element, "class") ?? "") : undefined;

export const isInput = ({ tagName }: TreeElement): boolean => /^(?:input|select|textarea)$/.test(tagName);

export const inputTypeOf = (element: TreeElement): string =>
  element.tagName === "input" ? (attributeOf(element, "type")?.toLowerCase() ?? "") : "";

export const isBox = (element: TreeElement): boolean => /^(?:checkbox|radio)$/.test(inputTypeOf(element));
