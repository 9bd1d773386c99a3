// The language of a `<rolltemplate>`: Mustache, with Roll20's functions and its prefix on classes.
import Mustache from "mustache";

export type Token = [type: string, name: string, start: number, end: number, children?: Token[]];

/** What a function can ask of the roll in a field. */
export interface Outcome {
  total: number;
  crit: boolean;
  fumble: boolean;
}

export const templateTests = new Map<string, (roll: Outcome, first: number, second: number) => boolean>([
  ["rollWasCrit", ({ crit }) => crit],
  ["rollWasFumble", ({ fumble }) => fumble],
  ["rollTotal", ({ total }, n) => total === n],
  ["rollGreater", ({ total }, n) => total > n],
  ["rollLess", ({ total }, n) => total < n],
  ["rollBetween", ({ total }, low, high) => total >= low && total <= high],
]);

export const templateFunctions = [...templateTests.keys(), "allprops"];

/** Throws Mustache's own error if the sections do not close. Published sheets comment tags out, so those do not count. */
export const parseTemplate = (source: string): Token[] =>
  Mustache.parse(source.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/[{}]/g, " "))) as Token[];

/** Reads the name of a section such as `{{#^rollTotal() r 1}}`. One that names a field has no `call`. */
export function readCall(name: string): { call: string | undefined; isNegated: boolean; words: string[] } {
  const [, negation, call, list = ""] = /^(\^?)(\w+)\(\)(.*)$/s.exec(name) ?? [];
  return { call, isNegated: negation === "^", words: list.match(/\S+/g) ?? [] };
}

/** Roll20's own classes, which alone go without the prefix in a template. */
export const chatClasses = new Set(["inlinerollresult", "fullcrit", "fullfail", "importantroll"]);

export const withSheetPrefix = (name: string): string =>
  name.startsWith("sheet-") || chatClasses.has(name) ? name : `sheet-${name}`;
