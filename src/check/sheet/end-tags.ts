// End tags that are missing or spare. The parser makes up for them, and so nests the sheet otherwise than it reads.
import { type Block, elementsIn, type TreeElement } from "../../roll20/markup/index.ts";
import { spotFinder } from "../../roll20/position.ts";
import type { Fault, Spot } from "../common/finding.ts";
import { quoted, spotOf } from "../common/text.ts";
import type { Subject } from "./subject.ts";
import { isField, isUnclosed } from "./tree.ts";

/** The elements that decide what is laid out inside what. The end tags of the likes of `td` and `p` are optional. */
const containers = /^(?:div|fieldset|table|section|details)$/;
const commentOrTag =
  /<!--.*?(?:--!?>|$)|<textarea\b.*?(?:<\/textarea|$)|<[a-z](?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*>?|<\/([a-z]+)\s*>/gis;

const fault = (at: Spot, message: string): Fault => ({ at, cause: "end tags", message, harmless: true });

/** An element that lacks its end tag takes its parent's, and so on outwards. The indentation leads back to the first. */
function culpritIn(unclosed: TreeElement): TreeElement {
  for (let outer = unclosed; ; ) {
    const { startCol } = outer.sourceCodeLocation ?? {};
    const inner = outer.childNodes.find((node): node is TreeElement => {
      if (!("tagName" in node) || node.tagName !== outer.tagName) return false;
      const place = node.sourceCodeLocation;
      return place?.endTag?.startCol === startCol && place?.startCol !== startCol;
    });
    if (!inner) return outer;
    outer = inner;
  }
}

function unclosedFault(element: TreeElement): Fault | undefined {
  const { tagName } = element;
  const message = (effect: string) =>
    `This ${quoted(`<${tagName}>`)} is never closed, so ${effect}. Add </${tagName}>.`;
  if (containers.test(tagName)) {
    return fault(spotOf(culpritIn(element)), message("what follows is laid out inside it, and hidden with it"));
  }
  const inside = /^(?:button|select|label)$/.test(tagName) ? [...elementsIn(element)].filter(isField) : [];
  const swallows = inside.length > (tagName === "label" ? 1 : 0);
  return swallows ? fault(spotOf(element), message("it takes in the fields after it, and their clicks")) : undefined;
}

/** A template may open a div in one section and close it in another, so only one with whole sections is judged. */
function templateFault(template: Block): Fault | undefined {
  const source = template.source.replace(/<!--.*?-->/gs, "");
  const opened: number[] = [];
  let depth = 0;
  for (const [sign] of source.matchAll(/<\/?div\b|\{\{[#^/]/gi)) {
    if (sign.startsWith("<")) depth += sign.startsWith("</") ? -1 : 1;
    else if (sign !== "{{/") opened.push(depth);
    else if (opened.pop() !== depth) return undefined;
  }
  const complaint = depth > 0 ? 'leaves a "<div>" open' : 'has a spare "</div>"';
  const message = `The template ${quoted(template.name)} ${complaint}, so its card is nested otherwise than it reads. Pair the tags up.`;
  return depth === 0 ? undefined : { ...fault(template, message), cause: "templates" };
}

export function* endTagFaults({ markup: { body, templates }, elements }: Subject): Generator<Fault> {
  yield* templates.flatMap((template) => templateFault(template) ?? []);
  yield* elements.filter(isUnclosed).flatMap((element) => unclosedFault(element) ?? []);
  // The parser drops a spare end tag, so it is sought in the text.
  const spotAt = spotFinder(body);
  const used = new Set(elements.map(({ sourceCodeLocation }) => sourceCodeLocation?.endTag?.startOffset));
  for (const { 0: text, 1: tag = "", index } of body.matchAll(commentOrTag)) {
    if (!containers.test(tag.toLowerCase()) || used.has(index)) continue;
    const message = `This ${quoted(text)} closes nothing, so an element before it may have ended too early. Remove the end tag that is spare.`;
    yield fault(spotAt(index), message);
  }
}
