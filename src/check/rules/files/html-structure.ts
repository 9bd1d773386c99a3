// Where the parser had to repair the HTML, and so built another sheet than the one that was written.

import { nearest } from "../../../harness/nearest.ts";
import { attributeOf, type TreeElement, textOf } from "../../../roll20/markup/index.ts";
import { spotFinder } from "../../../roll20/position.ts";
import type { Fault } from "../../common/finding.ts";
import { groupBy } from "../../common/group-by.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { endTagFaults } from "../../sheet/end-tags.ts";
import type { Subject } from "../../sheet/subject.ts";
import { has, isBox, isInput, isUnclosed, outwardFrom, parentOf, sectionOpenedBy } from "../../sheet/tree.ts";
import { rule } from "../rule.ts";

const control = /<(?:input|select|textarea|button|fieldset)\b[^<>]*\b(?:name|class)\s*=/i;

const fieldAttributes = ["value", "checked", "selected", "disabled", "readonly"];

function swallowingFault(element: TreeElement): Fault | undefined {
  const { tagName } = element;
  if (!/^(?:textarea|title|style|xmp|iframe)$/.test(tagName) || !control.test(textOf(element))) return undefined;
  const message = `This ${quoted(`<${tagName}>`)} is never closed, so the HTML after it becomes its text, and those fields are missing. Add </${tagName}>.`;
  return { at: spotOf(element), message };
}

/** A quote or a ">" that is missing turns the next tag, or the rest of a value, into attributes. */
function tagFault(element: TreeElement, body: string): Fault | undefined {
  const { tagName, attrs, sourceCodeLocation: place } = element;
  const fault = (cause: string, complaint: string, harmless = true): Fault => ({
    at: spotOf(element),
    cause,
    message: `This ${quoted(`<${tagName}>`)} ${complaint}.`,
    harmless,
  });
  const eaten = attrs.find(({ name }) => /^<[a-z]/.test(name));
  if (eaten) {
    const isControl = /^<(?:input|select|textarea|button)/.test(eaten.name);
    return fault(
      "open",
      `runs on into ${quoted(eaten.name)}, so that element is missing. End the tag with ">"`,
      !isControl,
    );
  }
  const runOn = attrs.find(
    ({ name, value }) =>
      name !== "value" &&
      /(?:\s(?:name|type|value|class|title|style|placeholder|data-[\w-]+)=|<[a-z]+ [a-z]+=)$/i.test(value),
  );
  if (runOn)
    return fault("quote", `leaves the quote of ${quoted(runOn.name)} open, so what follows is lost. Close the quote`);
  const spilt = attrs.find(({ name }) => /\{\{|\}\}|@\{|\]\]/.test(name));
  if (spilt) {
    return fault(
      "spill",
      `has ${quoted(spilt.name)} outside any quotes, so its value is cut short. Write a quote inside a value as &quot;`,
    );
  }
  for (const { name } of isInput(element) || tagName === "option" || tagName === "button" ? attrs : []) {
    const meant = name.length > 4 && !fieldAttributes.includes(name) && nearest(name, fieldAttributes, 2);
    if (meant && !has(element, meant) && meant[0] === name[0] && /^[a-z]+$/.test(name))
      return fault("misspelt", `has ${quoted(name)}, so it goes without ${quoted(meant)}. Mend the spelling`);
  }
  const tag = place?.startTag && body.slice(place.startTag.startOffset, place.startTag.endOffset);
  const written =
    tag && /^(?:input|select|textarea|button|fieldset)$/.test(tagName)
      ? tag.matchAll(/([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g)
      : [];
  const values = new Map<string, string>();
  for (const [, name = "", double, single] of written) {
    const value = double ?? single ?? "";
    if (/^(?:name|value)$/.test(name) && (values.get(name) ?? value) !== value) {
      return fault("twice", `has two values for ${quoted(name)}, so the second is ignored. Remove one`);
    }
    values.set(name, value);
  }
  return undefined;
}

function sectionFault(element: TreeElement): Fault | undefined {
  const section = sectionOpenedBy(element);
  if (section === undefined) return undefined;
  const fault = (complaint: string): Fault => ({
    at: spotOf(element),
    cause: complaint,
    message: `The section ${quoted(`repeating_${section}`)} ${complaint}.`,
  });
  if ([...outwardFrom(parentOf(element))].some(sectionOpenedBy)) {
    return fault("is inside another section, so its rows are not saved. Close the outer </fieldset> first");
  }
  // The parser moves what may not stand in a table to just before it.
  const siblings = element.parentNode?.childNodes ?? [];
  const next = isUnclosed(element) && siblings.slice(siblings.indexOf(element) + 1).find((node) => "tagName" in node);
  const isMoved =
    next &&
    next.nodeName === "table" &&
    (next.sourceCodeLocation?.startOffset ?? 0) < (element.sourceCodeLocation?.startOffset ?? 0);
  return isMoved
    ? fault(
        "stands between a table's rows, so the parser moves it out and its fields do not repeat. Put a whole table inside it",
      )
    : undefined;
}

/** A comment that runs to the end of the file, or whose end is mistyped, so that it runs to the end of the next. */
function* openComments({ markup: { body } }: Subject): Generator<Fault> {
  for (const { 0: text, 1: ending, index } of body.matchAll(/<!--.*?(--!?>|$)/gs)) {
    const runsOn = ending === "" || (text.includes("<!--", 4) && /^<!--[^<]*(?:->|--\s+>)/.test(text));
    const message = "This comment is never closed, so the fields after it are missing. End it with -->.";
    if (runsOn && control.test(text)) yield { at: spotFinder(body)(index), message };
  }
}

function* brokenLinks({ elements, legacy }: Subject): Generator<Fault> {
  const ids = groupBy(
    elements.filter((element) => has(element, "id")),
    (element) => attributeOf(element, "id"),
  );
  const choiceOf = (box: TreeElement) => `${attributeOf(box, "name")} ${attributeOf(box, "value")}`;
  for (const element of legacy ? [] : elements) {
    const list = element.tagName === "input" ? attributeOf(element, "list") : undefined;
    const box = element.tagName === "label" ? ids.get(attributeOf(element, "for"))?.find(isBox) : undefined;
    const isShared = (one: TreeElement) =>
      [...outwardFrom(one)].some(sectionOpenedBy) ||
      ids.get(attributeOf(one, "id"))?.some((other) => isBox(other) && choiceOf(other) !== choiceOf(one));
    if (list && !ids.has(list)) {
      const message = `No element has the id ${quoted(list)}, so this field suggests nothing. Mend the name, or add the <datalist>.`;
      yield { at: spotOf(element), message, harmless: true };
    } else if (box && isShared(box)) {
      const message = `The id ${quoted(attributeOf(box, "id") ?? "")} is on several boxes, or in every row, so this label ticks only the first. Put the box inside its label.`;
      yield { at: spotOf(element), cause: "label", message, harmless: true };
    }
  }
}

export default rule("html-structure", "error", "A tag, quote or comment that is left open, or closed twice", {
  *read(subject) {
    const faults = subject.elements.flatMap(
      (element) => tagFault(element, subject.markup.body) ?? sectionFault(element) ?? swallowingFault(element) ?? [],
    );
    faults.push(...openComments(subject));
    yield* faults;
    // Whatever swallows a part of the sheet swallows its end tags too.
    if (faults.every(({ harmless }) => harmless)) yield* endTagFaults(subject);
    yield* brokenLinks(subject);
  },
});
