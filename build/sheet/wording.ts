// Puts words into the HTML: baked in, or with keys for Roll20's own translation.
import type { Message, Text } from "../../src/rules/outcome.ts";
import { chatText, createSay } from "../../src/workers/words.ts";
import { suggest } from "../suggest.ts";
import { type Words, workerWords } from "./languages.ts";

const entity = (mark: string): string => `&#${mark.codePointAt(0)};`;

/** Braces, brackets and dollars too, since they mean something in a roll template. */
export const escapeHtml = (text: string): string => text.replace(/[&<>"{}[\]$]/g, entity);

/** Roll20 cannot save a sheet that holds a character above U+FFFF, as most emoji are. */
export const escapeAstral = (html: string): string => html.replace(/[\u{10000}-\u{10ffff}]/gu, entity);

// Roll20 inserts a translation as HTML into an element, as it is into an attribute, and as macro text into a roll.
const ENCODINGS = { plain: (text: string) => text, html: escapeHtml, chat: chatText };

const slugOf = (text: Text): string =>
  typeof text !== "object"
    ? `${text}`.replace(/[^\w-]/g, "_")
    : (Array.isArray(text) ? text : [text.key, ...Object.values(text.vars ?? {})]).map(slugOf).join("-");

export class Wording {
  /** For each language, what the workers and the HTML ask of `translation.json`. */
  readonly translations: Map<string, Record<string, string>>;
  private readonly shown: Words;

  /** The first table is the one that the HTML shows. */
  constructor(
    private readonly tables: Map<string, Words>,
    private readonly isTranslated: boolean,
  ) {
    this.shown = [...tables.values()][0] as Words;
    this.translations = new Map([...tables].map(([code, words]) => [code, workerWords(words)]));
  }

  has(key: string): boolean {
    return this.shown.has(key);
  }

  html(text: Text): string {
    return escapeHtml(this.say(text, this.shown));
  }

  /** The attribute that has Roll20 translate an element's content. */
  contentAttributes(text: Text): Record<string, string> {
    return this.isTranslated && typeof text === "object" ? { "data-i18n": this.keyFor(text, "html") } : {};
  }

  /** The words as an element's content. */
  content(text: Text): string {
    const key = this.contentAttributes(text)["data-i18n"];
    return key ? `<span data-i18n="${key}">${this.html(text)}</span>` : this.html(text);
  }

  /** The words in an attribute such as `aria-label`, escaped for pug's `&attributes`. */
  attribute(name: string, text: Text): Record<string, string> {
    const key = this.isTranslated && { [`data-i18n-${name}`]: this.keyFor(text, "plain") };
    return { [name]: this.html(text), ...key };
  }

  /** The words as part of a macro. */
  macro(text: Message): string {
    return this.isTranslated ? `^{${this.keyFor(text, "chat")}}` : chatText(this.say(text, this.shown));
  }

  private say(text: Text, words: Words): string {
    return createSay((key) => {
      if (words.has(key)) return words.get(key);
      throw new Error(`lang/en.json has no key "${key}". ${suggest(key, [...words.keys()])}`);
    })(text);
  }

  /** Enters the words in every translation. Where encoding changes them, they get a key of their own. */
  private keyFor(text: Text, encoding: keyof typeof ENCODINGS): string {
    const encode = ENCODINGS[encoding];
    const plain = new Map([...this.tables].map(([code, words]) => [code, this.say(text, words)]));
    const isChanged = [...plain.values()].some((wording) => encode(wording) !== wording);
    const key = slugOf(text) + (isChanged ? `--${encoding}` : "");
    for (const [code, translation] of this.translations) translation[key] = encode(plain.get(code) as string);
    return key;
  }
}
