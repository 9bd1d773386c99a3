import { type Comment, parse } from "acorn";
import { attributeOf, type Block, textOf } from "../../roll20/markup/index.ts";
import { spotFinder } from "../../roll20/position.ts";
import type { Spot } from "../common/finding.ts";
import { spotOf } from "../common/text.ts";
import type { Subject } from "./subject.ts";

/** A name that a pattern's first group found. */
export interface Mention {
  name: string;
  at: Spot;
}

/** Mentions in the values of buttons, inputs and options, which is where a sheet keeps its rolls. */
export function* mentionsInValues({ elements }: Subject, pattern: RegExp): Generator<Mention> {
  for (const element of elements) {
    const value = element.tagName === "textarea" ? textOf(element) : attributeOf(element, "value");
    for (const [, name = ""] of value?.matchAll(pattern) ?? []) yield { name, at: spotOf(element) };
  }
}

function commentsIn({ source }: Block): { start: number; end: number }[] {
  const comments: Comment[] = [];
  try {
    parse(source, { ecmaVersion: "latest", onComment: comments });
  } catch {
    // The syntax error is a finding of its own, and the comments before it are known.
  }
  return comments;
}

/** Mentions in the worker's code, outside comments. A script is parsed only if it has a mention that `matters`. */
export function* mentionsInScripts({ markup }: Subject, pattern: RegExp, matters: (name: string) => boolean) {
  for (const script of markup.scripts) {
    const hits = [...script.source.matchAll(pattern)].filter(([, name = ""]) => matters(name));
    const comments = hits.length > 0 ? commentsIn(script) : [];
    const spotAt = spotFinder(script.source, script);
    for (const { 1: name = "", index } of hits) {
      if (!comments.some(({ start, end }) => start <= index && index < end)) yield { name, at: spotAt(index) };
    }
  }
}
