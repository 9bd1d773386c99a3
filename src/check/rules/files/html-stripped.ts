import { isAttributeStripped, isStripped } from "../../../harness/dom/sanitize.ts";
import type { TreeElement } from "../../../roll20/markup/index.ts";
import type { Flaw } from "../../common/finding.ts";
import { quoted, spotFinder, spotOf } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";

const rule = "html-stripped";

const remedies = new Map([
  ["script", 'Only <script type="text/worker"> runs, and the type must come last'],
  ["style", "Move its rules to the CSS file"],
  ["link", "Put its styles in the CSS file"],
  ["svg", "Use a picture file instead"],
  ["optgroup", "Use disabled options as headings"],
]);

/** A parser invents the likes of `tbody`, and what is inside a picture goes with it. */
const isOwnFlaw = ({ sourceCodeLocation, parentNode }: TreeElement) =>
  Boolean(sourceCodeLocation) &&
  !(parentNode && "namespaceURI" in parentNode && !parentNode.namespaceURI.endsWith("xhtml"));

function* strippedElements({ elements, legacy }: Subject): Generator<Flaw> {
  const who = legacy ? "Roll20's legacy sanitizer" : "Roll20";
  for (const element of elements.filter(isOwnFlaw)) {
    const { tagName, attrs } = element;
    const at = spotOf(element);
    if (isStripped(tagName, legacy) && tagName !== "rolltemplate") {
      const remedy = remedies.get(tagName) ?? "Use a div or a span instead";
      yield {
        rule,
        at,
        message: `${who} strips ${quoted(`<${tagName}>`)}, so the sheet goes without that element. ${remedy}.`,
      };
      continue;
    }
    for (const { name } of attrs.filter(({ name }) => isAttributeStripped(name, legacy))) {
      const remedy = name.startsWith("on")
        ? "Use an action button and a worker"
        : name === "id"
          ? "Use a class"
          : "Remove it";
      yield { rule, at, message: `${who} strips the attribute ${quoted(name)}, so it has no effect. ${remedy}.` };
    }
  }
}

export function* htmlFlaws(subject: Subject): Generator<Flaw> {
  const { markup } = subject;
  yield* strippedElements(subject);
  // A parser drops these from a fragment, so they are sought in the text.
  const inBody = spotFinder(markup.body);
  for (const { 1: tag, index } of markup.body.matchAll(/<!--.*?(?:-->|$)|<(html|head|body)(?=[\s>])/gis)) {
    const message = `${quoted(`<${tag}>`)} can stop the sheet loading, since a sheet is only part of a page. Remove the tag.`;
    if (tag) yield { rule, at: inBody(index), cause: "page", message };
  }
  for (const script of markup.scripts) {
    const offset = script.source.indexOf("<rolltemplate");
    const message =
      'Roll20 takes "<rolltemplate" for a template even inside a worker, which can cut the script short. Split the string.';
    if (offset >= 0) yield { rule, at: spotFinder(script.source, script)(offset), message };
  }
  for (const file of ["html", "css"] as const) {
    const spotAt = spotFinder(subject[file]);
    for (const { 0: character, index } of subject[file].matchAll(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)) {
      const message = `${quoted(character)} is above U+FFFF, which can make Roll20 refuse to save the sheet. Use a picture or a plainer symbol.`;
      yield { rule, file, at: spotAt(index), cause: "character", message };
    }
  }
}
