import { attributeOf, elementsIn, type TreeElement, textOf } from "../../../roll20/markup/index.ts";
import type { Flaw } from "../../common/finding.ts";
import { quoted, spotOf } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { classesOf, sectionOpenedBy } from "../../sheet/tree.ts";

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
    const editable = fields.filter((field) => field.tagName !== "span" && attributeOf(field, "type") !== "hidden");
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

/** A fieldset that was meant to repeat, or a section's class on another element. */
function almostSection(element: TreeElement): Flaw | undefined {
  const isFieldset = element.tagName === "fieldset";
  const written = isFieldset ? [...classesOf(element), attributeOf(element, "name") ?? ""] : [];
  const [almost, rest = ""] =
    written.map((name) => /^(?:sheet-)?rep[ea]{1,3}t+ing[-_:.]*(.*)$/i.exec(name)).find(Boolean) ?? [];
  if (!almost || sectionOpenedBy(element)) return undefined;
  const meant = `repeating_${rest.replace(/[^a-z\d]/gi, "") || "NAME"}`;
  const message = `The fieldset's ${quoted(almost)} makes no repeating section, so the list has no Add button. Give it the class ${quoted(meant)}.`;
  return { rule: "section-name", at: spotOf(element), message };
}

export function* sectionFlaws({ markup, elements }: Subject): Generator<Flaw> {
  yield* elements.flatMap((element) => almostSection(element) ?? []);
  const firsts = new Map<string, List>();
  for (const list of listsIn(elements)) {
    const { name, element } = list;
    const key = name.toLowerCase();
    const shown = quoted(`repeating_${name}`);
    const at = spotOf(element);
    if (name.includes("_")) {
      const message = `The section ${shown} has an underscore in its name, so its rows are not saved and vanish. Call it ${quoted(`repeating_${name.replaceAll("_", "")}`)}.`;
      yield { rule: "section-name", at, message, harmless: markup.sections.get(key)?.fields.size === 0 };
    }
    const first = firsts.get(key);
    if (!first) firsts.set(key, list);
    else if (isAnotherList(list, first)) {
      const message = `The section ${shown} is declared again, so both lists show the same rows. Unless that is meant, rename one.`;
      yield { rule: "section-duplicate", at, cause: key.replace(/\d+/g, ""), message };
    }
  }
}
