import { message, type Text } from "../rules/outcome.ts";

export type Say = (text: Text) => string;

/** Puts messages into words. `lookUp` gives a key's wording, in which `{name}` stands for a variable. */
export function createSay(lookUp: (key: string) => string | undefined): Say {
  return function say(text): string {
    if (typeof text !== "object") return `${text}`;
    if (Array.isArray(text)) return text.map(say).join(", ");
    const wording = lookUp(text.key);
    if (wording === undefined) throw new Error(`There are no words for the key "${text.key}".`);
    return wording.replace(/\{(\w+)\}/g, (whole, name: string) =>
      Object.keys(text.vars ?? {}).includes(name) ? say(text.vars?.[name] as Text) : whole,
    );
  };
}

export const signed = (number: number): string => (number > 0 ? `+${number}` : `${number}`);

/** "a, b and c". */
export const allOf = (items: Text[]): Text =>
  items.length < 2 ? items : message("and", { most: items.slice(0, -1), last: items.slice(-1) });

/** Chat reads whatever reaches it as a macro, so each character that means something there becomes an entity. */
export const chatText = (text: string): string =>
  text.replace(/\r\n?/g, "\n").replace(/[\n"#$%&()*<=>?@[\\\]^_`{|}~]/g, (mark) => `&#${mark.charCodeAt(0)};`);
