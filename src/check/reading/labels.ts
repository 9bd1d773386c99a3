// Two fields far apart that share a name are usually one field on two tabs. Their labels tell when they are not.
import { attributeOf, type TreeElement, textOf } from "../../roll20/markup/index.ts";
import type { Flaw } from "../common/finding.ts";
import { groupBy } from "../common/group-by.ts";
import { quoted, spotOf } from "../common/text.ts";
import type { Subject } from "../sheet/subject.ts";
import { classesOf, has, isField, outwardFrom, sectionOpenedBy } from "../sheet/tree.ts";

/** The starts of a text's words, so that "STR" agrees with "Strength". */
const stemsOf = (text: string): string[] =>
  (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? []).map((word) => word.toLowerCase().slice(0, 3));

const agree = (one: string, other: string) => stemsOf(one).some((stem) => other.toLowerCase().includes(stem));

const isForWords = (element: TreeElement) =>
  (element.tagName === "textarea" || attributeOf(element, "type") === "text") &&
  !has(element, "disabled") &&
  !has(element, "readonly") &&
  !classesOf(element).some((name) => /hid/.test(name));

/** For each field, the heading or label that comes straight before it, with no other field between. */
function labelsOf(elements: TreeElement[]): Map<TreeElement, string> {
  const labels = new Map<TreeElement, string>();
  let latest = "";
  for (const element of elements) {
    if (isField(element)) labels.set(element, latest);
    const text = textOf(element).trim();
    if (isField(element) || /^(?:option|button|th|td)$/.test(element.tagName)) latest = "";
    else if (text) latest = text.length < 40 && /\p{L}{3}/u.test(text) ? text : "";
  }
  return labels;
}

export function* labelFlaws({ elements }: Subject): Generator<Flaw> {
  const labels = labelsOf(elements);
  const inputs = [...labels.keys()].filter(
    (field) => field.tagName !== "span" && attributeOf(field, "type") !== "hidden",
  );
  for (const [name = "", fields] of groupBy(inputs, (field) => attributeOf(field, "name"))) {
    if (name === "attr_character_name" || fields.length !== 2 || !fields.every(isForWords)) continue;
    if (fields.some((field) => [...outwardFrom(field)].some(sectionOpenedBy))) continue;
    const [first = "", second = ""] = fields.map((field) => labels.get(field));
    const fits = [first, second].map((label) => agree(label, name.slice("attr_".length)));
    if (!first || !second || agree(first, second) || fits[0] === fits[1]) continue;
    const message = `The fields labelled ${quoted(first)} and ${quoted(second)} share the name ${quoted(name)}, so they change together. Give each a name of its own.`;
    yield { rule: "default-conflict", at: spotOf(fields[fits[0] ? 1 : 0] as TreeElement), message };
  }
}
