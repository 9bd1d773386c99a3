import { basename } from "node:path";
import { parseFragment } from "parse5";
import { attributeOf, elementsIn, type TreeElement, textOf } from "../../../roll20/markup/index.ts";
import { within } from "../../../roll20/position.ts";
import type { Fault, Spot } from "../../common/finding.ts";
import { Hints } from "../../common/hints.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { type Mention, mentionsInScripts, mentionsInValues } from "../../sheet/mentions.ts";
import type { Subject } from "../../sheet/subject.ts";
import { rule } from "../rule.ts";

const queries = /\?\{(?:[^{}]|[@^]\{[^{}]*\})*/g;
const keyAttribute = /^data-i18n(?:-(?:title|alt|aria-label|label|placeholder))?$/;

const showsKey = (attribute: string, { tagName }: TreeElement): boolean =>
  keyAttribute.test(attribute) && (!attribute.endsWith("placeholder") || ["input", "textarea"].includes(tagName));

function* keysOn(elements: Iterable<TreeElement>, start: Spot = {}): Generator<Mention> {
  for (const element of elements) {
    for (const { name, value } of element.attrs) {
      // A template may fill the key in from a field.
      if (showsKey(name, element) && value && !value.includes("{{"))
        yield { name: value, at: within(start, spotOf(element)) };
    }
  }
}

/** The keys that a player would see in red. */
function shownKeys(subject: Subject): Mention[] {
  const { templates, mancerPages } = subject.markup;
  const inBlocks = [...templates, ...mancerPages]
    .filter(({ source }) => source.includes("data-i18n"))
    .flatMap((block) => [...keysOn(elementsIn(parseFragment(block.source, { sourceCodeLocationInfo: true })), block)]);
  return [...keysOn(subject.elements), ...inBlocks, ...mentionsInValues(subject, /(?<!\{\{#?)\^\{([^{}]+)\}/g)];
}

function* fileFaults({ translation, folder, files }: Subject, [first]: Mention[]): Generator<Fault> {
  const effect = "so every translated label shows as a red [key]";
  const stray = folder?.includes("translation.json")
    ? undefined
    : folder?.find((name) => /^tran\w*.*\.json/i.test(name));
  if (translation?.problem) {
    const { cause } = translation.problem;
    yield {
      file: "translation",
      at: translation.problem,
      message: `Roll20 cannot read the translation: ${cause}, ${effect}. Mend the JSON.`,
      harmless: !first,
    };
  } else if (first && stray && (!translation || files.translation.endsWith(stray))) {
    yield {
      at: first.at,
      message: `Roll20 does not look for ${quoted(stray)}, ${effect}. Rename it "translation.json".`,
      harmless: translation !== undefined && stray.toLowerCase() !== "translation.json",
    };
  } else if (first && !translation) {
    yield {
      at: first.at,
      message: `The sheet uses keys such as ${quoted(first.name)} but has no translation.json, ${effect}. Add the file.`,
    };
  }
}

function* misplacedKeys({ elements }: Subject): Generator<Fault> {
  for (const element of elements) {
    const key = attributeOf(element, "data-i18n");
    if (key && element.tagName === "input") {
      const message = `An input holds no text, so the translation of ${quoted(key)} shows nowhere. Put data-i18n on a span beside it, or use data-i18n-placeholder.`;
      yield { at: spotOf(element), cause: "input", message, harmless: true };
    }
    if (!key || element.childNodes.length === 0) continue;
    const inside = [...elementsIn(element)]
      .map((child) => attributeOf(child, "name"))
      .find((name) => name?.startsWith("attr_"));
    if (!inside) continue;
    const message = `The translation of ${quoted(key)} replaces all that its element holds, so the field ${quoted(inside)} vanishes. Put data-i18n on a span beside the field.`;
    yield { at: spotOf(element), cause: "inside", message, harmless: true };
  }
}

/** A label that was copied and reworded, but kept the key of the one that it was copied from. */
function* borrowedKeys({ elements }: Subject, table: Record<string, unknown>): Generator<Fault> {
  const plain = (text: unknown) => (typeof text === "string" ? text.toLowerCase().replace(/[^\p{L}\d]/gu, "") : "");
  const keysByText = new Map(Object.entries(table).map(([key, text]) => [plain(text), key]));
  const labels = elements.flatMap((element) => {
    const key = attributeOf(element, "data-i18n");
    return key ? [{ element, key, written: plain(textOf(element)), shown: plain(table[key]) }] : [];
  });
  const rightlyUsed = new Set(labels.filter(({ written, shown }) => written === shown).map(({ key }) => key));
  const used = new Set(labels.map(({ key }) => key));
  for (const { element, key, written, shown } of labels) {
    const meant = keysByText.get(written);
    if (!meant || used.has(meant) || !rightlyUsed.has(key) || written.includes(shown) || shown.includes(written))
      continue;
    const message = `The label ${quoted(textOf(element).trim())} has the key ${quoted(key)}, so the player sees ${quoted(String(table[key]))}. Use the key ${quoted(meant)}.`;
    yield { at: spotOf(element), cause: `borrowed ${key}`, message, harmless: true };
  }
}

/** What another language's text has lost that the sheet counts on. */
function mistranslation(key: string, text: string, original: string, { html }: Subject): string | undefined {
  const lost = original.match(/\{\{\d+\}\}/g)?.find((slot) => !text.includes(slot));
  if (lost) return `lacks ${lost}, so that value is left out. Put it back`;
  const items = (list: string) =>
    list
      .split(/\s*,\s*/)
      .sort()
      .join();
  if (original.includes(",") && items(text) !== items(original) && html.includes(`data-i18n-list="${key}"`))
    return "lists other keys than translation.json does, so the list cannot be sorted. Only change their order";
  const isAsked = (query: string) => query.includes(`^{${key}}`);
  const breaksQuery = /[|}]/.test(text) && !/[|}]/.test(original) && html.match(queries)?.some(isAsked);
  return breaksQuery ? "holds | or }, so the query that shows it breaks. Reword it" : undefined;
}

function* languageFaults(subject: Subject, used: string[]): Generator<Fault> {
  const table = subject.translation?.value ?? {};
  for (const [path, { value, problem, spotOf }] of subject.languages) {
    const [file, name] = [{ path }, quoted(basename(path))];
    if (!value) {
      const message = `Roll20 cannot read the language ${name}, so its players lose every label: ${problem?.cause}. Mend the JSON.`;
      yield { file, at: problem, message, harmless: used.length === 0 };
      continue;
    }
    const [missing, ...more] = used.filter((key) => Object.hasOwn(table, key) && !Object.hasOwn(value, key));
    const others = more.length > 0 ? `, and ${more.length} more like it` : "";
    const message = `The language ${name} lacks keys, so its players see ${quoted(`[${missing}]`)}${others}. Add them.`;
    if (missing) yield { file, at: undefined, cause: "languages", message, harmless: true };
    for (const [key, text] of Object.entries(value)) {
      const original = table[key];
      const slip =
        typeof text === "string" && typeof original === "string" && mistranslation(key, text, original, subject);
      if (slip)
        yield { file, at: spotOf(key), cause: slip, message: `In ${name}, ${quoted(key)} ${slip}.`, harmless: true };
    }
  }
}

export default rule("translation", "error", "A missing or mistaken key, or a missing or broken translation.json", {
  *read(subject) {
    const shown = shownKeys(subject);
    yield* fileFaults(subject, shown);
    yield* misplacedKeys(subject);
    yield* languageFaults(subject, [...new Set(shown.map(({ name }) => name))]);
    const table = subject.translation?.value;
    if (!table) return;
    const isMissing = (key: string) => !Object.hasOwn(table, key) || typeof table[key] === "object";
    const hints = new Hints(Object.keys(table));
    const advice = (key: string) =>
      `Add it to the translation.${Object.hasOwn(table, key) ? " Its value must be a string." : hints.advice(key)}`;
    yield* borrowedKeys(subject, table);
    for (const { name, at } of shown.filter(({ name }) => isMissing(name))) {
      yield {
        at,
        cause: name.replace(/\d+/g, ""),
        message: `The key ${quoted(name)} has no translation, so the player sees it in brackets. ${advice(name)}`,
      };
    }
    for (const { name, at } of mentionsInScripts(
      subject,
      /getTranslationByKey\(\s*["']([^"'\n]+)["']\s*\)/g,
      isMissing,
    )) {
      yield {
        at,
        cause: name.replace(/\d+/g, ""),
        message: `The key ${quoted(name)} has no translation, so the worker gets false for it. ${advice(name)}`,
        harmless: true,
      };
    }
  },
});
