// Puts words into the HTML: baked in, or with keys for Roll20's own translation.
import { chatText } from "../../../src/engine/declare/macro.ts";
import { createSay, type Say, settled, type Text } from "../../../src/engine/declare/text.ts";
import { didYouMean } from "../../../src/harness/nearest.ts";
import type { Words } from "../languages.ts";
import { escapeHtml } from "./html.ts";

// Roll20 inserts a translation as HTML into an element, as it is into an attribute, and as macro text into a roll.
const ENCODINGS = {
  plain: (text: string) => text,
  html: escapeHtml,
  // It may stand in a query, where a comma ends a label.
  chat: (text: string) => chatText(text).replaceAll(",", "&#44;"),
};

const slugOf = (text: Text): string =>
  typeof text !== "object"
    ? `${text}`.replace(/[^\w-]/g, "_")
    : ("key" in text ? [text.key, ...Object.values(text.vars ?? {})] : text).map(slugOf).join("-");

const sayIn = (words: Words): Say =>
  createSay(
    (key) => words.get(key),
    (key) => {
      throw new Error(`lang/en.json has no key "${key}".${didYouMean(key, words.keys(), { always: true })}`);
    },
  );

export class Wording {
  /** For each language, what the HTML asks of `translation.json`. */
  readonly translations: Map<string, Record<string, string>>;
  readonly say: Say;
  private readonly shown: Words;

  /** The first table is the one that the HTML shows. */
  constructor(
    private readonly tables: Map<string, Words>,
    private readonly isTranslated: boolean,
  ) {
    this.shown = [...tables.values()][0] as Words;
    this.say = sayIn(this.shown);
    this.translations = new Map([...tables.keys()].map((code) => [code, {}]));
  }

  has(key: string): boolean {
    return this.shown.has(key);
  }

  html(text: Text): string {
    return escapeHtml(this.say(text));
  }

  /** The attribute that has Roll20 translate an element's content. */
  contentAttributes(text: Text): Record<string, string> {
    const key = this.keyFor(text, "html");
    return key ? { "data-i18n": key } : {};
  }

  /** The words as an element's content. */
  content(text: Text): string {
    const key = this.keyFor(text, "html");
    return key ? `<span data-i18n="${key}">${this.html(text)}</span>` : this.html(text);
  }

  /** The words in an attribute such as `aria-label`, escaped. */
  attribute(name: string, text: Text): Record<string, string> {
    const key = this.keyFor(text, "plain");
    return { [name]: this.html(text), ...(key && { [`data-i18n-${name}`]: key }) };
  }

  /** The words as part of a macro. */
  macro(text: Text): string {
    const key = this.keyFor(text, "chat");
    return key ? `^{${key}}` : chatText(this.say(text));
  }

  /** Enters the words in every translation. Where encoding changes them, they get a key of their own. */
  private keyFor(given: Text, encoding: keyof typeof ENCODINGS): string | undefined {
    const text = settled(given, (key) => this.has(key));
    if (!this.isTranslated || typeof text !== "object") return undefined;
    const encode = ENCODINGS[encoding];
    const plain = new Map([...this.tables].map(([code, words]) => [code, sayIn(words)(text)]));
    const isChanged = [...plain.values()].some((wording) => encode(wording) !== wording);
    const key = slugOf(text) + (isChanged ? `--${encoding}` : "");
    for (const [code, translation] of this.translations) translation[key] = encode(plain.get(code) as string);
    return key;
  }
}
