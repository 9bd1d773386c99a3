import { parseFragment } from "parse5";
import { attributeOf, elementsIn, lineOf, type TreeElement } from "../../harness/markup/index.ts";
import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { quoted, suggestion } from "../text.ts";
import { type Mention, mentionsInScripts, mentionsInValues } from "./mentions.ts";

const rule = "translation";
const keyAttribute = /^data-i18n(?:-(?:title|alt|aria-label|label|placeholder))?$/;

const showsKey = (attribute: string, { tagName }: TreeElement): boolean =>
  keyAttribute.test(attribute) && (!attribute.endsWith("placeholder") || ["input", "textarea"].includes(tagName));

function* keysOn(elements: Iterable<TreeElement>, firstLine = 1): Generator<Mention> {
  for (const element of elements) {
    for (const { name, value } of element.attrs) {
      // A template may fill the key in from a field.
      if (showsKey(name, element) && value && !value.includes("{{"))
        yield { name: value, line: firstLine - 1 + lineOf(element) };
    }
  }
}

/** The keys that a player would see in red. */
function shownKeys(subject: Subject): Mention[] {
  const { templates, mancerPages } = subject.markup;
  const inBlocks = [...templates, ...mancerPages]
    .filter(({ source }) => source.includes("data-i18n"))
    .flatMap(({ source, line }) => [
      ...keysOn(elementsIn(parseFragment(source, { sourceCodeLocationInfo: true })), line),
    ]);
  return [...keysOn(subject.elements), ...inBlocks, ...mentionsInValues(subject, /(?<!\{\{#?)\^\{([^{}]+)\}/g)];
}

function* fileFaults({ translation, folder, files }: Subject, [first]: Mention[]): Generator<Fault> {
  const effect = "so every translated label shows as a red [key]";
  const stray = folder?.includes("translation.json")
    ? undefined
    : folder?.find((name) => /^tran\w*.*\.json/i.test(name));
  if (translation?.problem) {
    const { line, cause } = translation.problem;
    yield {
      rule,
      file: "translation",
      line,
      message: `Roll20 cannot read the translation: ${cause}, ${effect}. Mend the JSON.`,
      harmless: !first,
    };
  } else if (first && stray && (!translation || files.translation.endsWith(stray))) {
    yield {
      rule,
      line: first.line,
      message: `Roll20 does not look for ${quoted(stray)}, ${effect}. Rename it "translation.json".`,
      harmless: translation !== undefined && stray.toLowerCase() !== "translation.json",
    };
  } else if (first && !translation) {
    yield {
      rule,
      line: first.line,
      message: `The sheet uses keys such as ${quoted(first.name)} but has no translation.json, ${effect}. Add the file.`,
    };
  }
}

function* swallowedFields({ elements }: Subject): Generator<Fault> {
  for (const element of elements) {
    const key = attributeOf(element, "data-i18n");
    if (!key || element.childNodes.length === 0) continue;
    const inside = [...elementsIn(element)]
      .map((child) => attributeOf(child, "name"))
      .find((name) => name?.startsWith("attr_"));
    if (!inside) continue;
    const message = `The translation of ${quoted(key)} replaces all that its element holds, so the field ${quoted(inside)} vanishes. Put data-i18n on a span beside the field.`;
    yield { rule, line: lineOf(element), message, harmless: true };
  }
}

export function* translationFaults(subject: Subject): Generator<Fault> {
  const shown = shownKeys(subject);
  yield* fileFaults(subject, shown);
  yield* swallowedFields(subject);
  const table = subject.translation?.value;
  if (!table) return;
  const isMissing = (key: string) => !Object.hasOwn(table, key) || typeof table[key] === "object";
  const keys = Object.keys(table);
  const hints = new Map<string, string>();
  const advice = (key: string) => {
    if (!hints.has(key))
      hints.set(key, Object.hasOwn(table, key) ? " Its value must be a string." : suggestion(key, keys));
    return `Add it to the translation.${hints.get(key)}`;
  };
  for (const { name, line } of shown.filter(({ name }) => isMissing(name))) {
    yield {
      rule,
      line,
      message: `The key ${quoted(name)} has no translation, so the player sees it in brackets. ${advice(name)}`,
    };
  }
  for (const { name, line } of mentionsInScripts(
    subject,
    /getTranslationByKey\(\s*["']([^"'\n]+)["']\s*\)/g,
    isMissing,
  )) {
    yield {
      rule,
      line,
      message: `The key ${quoted(name)} has no translation, so the worker gets false for it. ${advice(name)}`,
      harmless: true,
    };
  }
}
