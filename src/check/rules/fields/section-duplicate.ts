import { attributeOf, elementsIn, type TreeElement, textOf } from "../../../roll20/markup/index.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { sectionOpenedBy } from "../../sheet/tree.ts";
import { rule } from "../rule.ts";

/** One of the fieldsets that declare a section. */
interface List {
  name: string;
  element: TreeElement;
  /** The names of all its fields, and of those that a player can edit. */
  fields: Set<string>;
  editable: string;
  /** The words of the last heading before it. */
  heading: string[];
}

function listsIn(elements: TreeElement[]): List[] {
  let heading: TreeElement | undefined;
  return elements.flatMap((element) => {
    if (/^(?:h[1-6]|legend|summary)$/.test(element.tagName) || /head|title/i.test(attributeOf(element, "class") ?? ""))
      heading = element;
    const name = sectionOpenedBy(element);
    if (name === undefined) return [];
    const nameOf = (field: TreeElement) => attributeOf(field, "name")?.toLowerCase() ?? "";
    const fields = [...elementsIn(element)].filter((field) => nameOf(field).startsWith("attr_"));
    const isHidden = (field: TreeElement) =>
      attributeOf(field, "type") === "hidden" || attributeOf(field, "hidden") !== undefined;
    const editable = fields.filter((field) => field.tagName !== "span" && !isHidden(field));
    const words = heading ? [heading, ...elementsIn(heading)].map(textOf).join(" ").toLowerCase() : "";
    return [
      {
        name,
        element,
        fields: new Set(fields.map(nameOf)),
        editable: editable.map(nameOf).join(),
        heading: words.match(/\p{L}{3,}/gu) ?? [],
      },
    ];
  });
}

/** A second view of the same rows shares some fields. A copy that was never renamed has them all, under a new heading. */
function isAnotherList(list: List, first: List): boolean {
  const shares = [...list.fields].some((name) => first.fields.has(name));
  if (!shares) return list.editable !== "" && first.editable !== "";
  const fits = ({ heading }: List) =>
    heading.filter((word) => list.name.toLowerCase().includes(word.slice(0, 5))).length;
  return (
    list.editable !== "" && list.editable === first.editable && list.heading.length > 0 && fits(list) !== fits(first)
  );
}

export default rule("section-duplicate", "warning", "Two different lists with one section name", {
  *read({ elements }) {
    const firsts = new Map<string, List>();
    for (const list of listsIn(elements)) {
      const { name, element } = list;
      const key = name.toLowerCase();
      const shown = quoted(`repeating_${name}`);
      const at = spotOf(element);
      const first = firsts.get(key);
      if (!first) firsts.set(key, list);
      else if (isAnotherList(list, first)) {
        const message = `The section ${shown} is declared again, so both lists show the same rows. Unless that is meant, rename one.`;
        yield { at, cause: key.replace(/\d+/g, ""), message };
      }
    }
  },
});
