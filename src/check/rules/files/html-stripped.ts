import { isAttributeStripped, isStripped } from "../../../harness/dom/sanitize.ts";
import { attributeOf, type TreeElement } from "../../../roll20/markup/index.ts";
import { spotFinder } from "../../../roll20/position.ts";
import type { Fault } from "../../common/finding.ts";
import { isRelative, lostAddress, quoted, spotOf } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { rule } from "../rule.ts";

const remedies = new Map([
  ["script", 'Only <script type="text/worker"> runs, and the type must come last'],
  ["style", "Move its rules to the CSS file"],
  ["link", "Put its styles in the CSS file"],
  ["svg", "Use a picture file instead"],
  ["optgroup", "Use disabled options as headings"],
]);

/** A parser invents the likes of `tbody`, and what is inside a picture goes with it. */
const isOwnFault = ({ sourceCodeLocation, parentNode }: TreeElement) =>
  Boolean(sourceCodeLocation) &&
  !(parentNode && "namespaceURI" in parentNode && !parentNode.namespaceURI.endsWith("xhtml"));

function* strippedElements({ elements, legacy, html, css }: Subject): Generator<Fault> {
  const who = legacy ? "Roll20's legacy sanitizer" : "Roll20";
  for (const element of elements.filter(isOwnFault)) {
    const { tagName, attrs } = element;
    const at = spotOf(element);
    if (isStripped(tagName, legacy) && tagName !== "rolltemplate") {
      const remedy = remedies.get(tagName) ?? "Use a div or a span instead";
      yield {
        at,
        message: `${who} strips ${quoted(`<${tagName}>`)}, so the sheet goes without that element. ${remedy}.`,
      };
      continue;
    }
    const address = tagName === "img" ? (attributeOf(element, "src") ?? "") : "";
    if (isRelative(address)) yield { at, cause: "address", message: lostAddress(address) };
    for (const { name, value } of attrs.filter(({ name }) => isAttributeStripped(name, legacy))) {
      // An id matters only to what names it.
      if (name === "id" && !css.includes(`#${value}`) && !html.includes(`for="${value}"`)) continue;
      const remedy = name.startsWith("on")
        ? "Use an action button and a worker"
        : name === "id"
          ? "Use a class"
          : "Remove it";
      yield { at, message: `${who} strips the attribute ${quoted(name)}, so it has no effect. ${remedy}.` };
    }
  }
}

export default rule("html-stripped", "warning", "A tag, attribute or character that Roll20 strips or refuses", {
  *read(subject) {
    const { markup } = subject;
    yield* strippedElements(subject);
    // A parser drops these from a fragment, so they are sought in the text.
    const inBody = spotFinder(markup.body);
    for (const { 1: tag, index } of markup.body.matchAll(/<!--.*?(?:-->|$)|<(html|head|body)(?=[\s>])/gis)) {
      const message = `${quoted(`<${tag}>`)} can stop the sheet loading, since a sheet is only part of a page. Remove the tag.`;
      if (tag) yield { at: inBody(index), cause: "page", message };
    }
    for (const script of markup.scripts) {
      const offset = script.source.indexOf("<rolltemplate");
      const message =
        'Roll20 takes "<rolltemplate" for a template even inside a worker, which can cut the script short. Split the string.';
      if (offset >= 0) yield { at: spotFinder(script.source, script)(offset), message };
    }
    for (const file of ["html", "css"] as const) {
      const spotAt = spotFinder(subject[file]);
      for (const { 0: character, index } of subject[file].matchAll(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)) {
        const message = `${quoted(character)} is above U+FFFF, which can make Roll20 refuse to save the sheet. Use a picture or a plainer symbol.`;
        yield { file, at: spotAt(index), cause: "character", message };
      }
    }
  },
  readsCss: true,
});
