import { escapeHtml } from "../../roll20/macro/entities.ts";

/** A piece of a message, as markup and as the words a player reads. */
export interface Rich {
  html: string;
  text: string;
}

export const plain = (text: string): Rich => ({ html: escapeHtml(text), text });

export const joined = (parts: Rich[]): Rich => ({
  html: parts.map((part) => part.html).join(""),
  text: parts.map((part) => part.text).join(""),
});

/** Leave out `content` for an element with no end tag. */
export function element(tag: string, attributes: Record<string, string>, content?: Rich): Rich {
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${escapeHtml(value)}"`);
  const start = `<${tag}${pairs.join("")}>`;
  return content ? { html: `${start}${content.html}</${tag}>`, text: content.text } : { html: start, text: "" };
}

// Unicode sets these characters aside for a program's own use, so no real text holds them.
export const slotPattern = /\uFDD0(\d+)\uFDD1/g;

/** Stands in a text for something that must not be parsed with it. */
export const slot = (index: number): string => `\uFDD0${index}\uFDD1`;

export const withoutSlots = (text: string): string => text.replace(/[\uFDD0-\uFDD2]/g, "\uFFFD");

/** A translation may hold HTML, which no other text in chat may. Its tags carry a mark in place of their `<`. */
export const withTagMarks = (html: string): string => html.replace(/<(?=\/?[a-z][^<>]*>)/gi, "\uFDD2");

export const markedTag = /\uFDD2([^\uFDD2>]*)>/;

export const withoutTagMarks = (text: string): string => text.replaceAll("\uFDD2", "<");

/** Renders the text between slots with `words`, and each slot with `fill`. */
export const fillSlots = (text: string, words: (text: string) => Rich, fill: (index: number) => Rich): Rich =>
  joined(text.split(slotPattern).map((part, index) => (index % 2 ? fill(Number(part)) : words(part))));
