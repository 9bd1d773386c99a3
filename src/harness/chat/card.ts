import { defaultTreeAdapter, parseFragment, html as spec, type DefaultTreeAdapterTypes as Tree } from "parse5";
import { rememberLast } from "../../roll20/remember.ts";
import { withSheetPrefix } from "../../roll20/template.ts";
import { buttonAttributes, isWebAddress, renderMarkdown } from "./markdown.ts";
import { element, fillSlots, joined, plain, type Rich, slot } from "./rich-text.ts";
import type { Speaker } from "./types.ts";

const words = (list: string) => new Set(list.split(" "));
const blocks = words(
  "div p h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table caption thead tbody tfoot tr hr br pre blockquote section header footer details summary",
);
const inlines = words("span b i u s strong em small sub sup code a img label th td");
const empties = words("br hr img");
const dropped = words("script style template iframe object embed svg math noscript textarea title");
const keptAttributes =
  /^(?:class|style|title|alt|colspan|rowspan|width|height|align|role|lang|dir|aria-[a-z]+|data-i18n[a-z-]*)$/;

const container = defaultTreeAdapter.createElement("div", spec.NS.HTML, []);

// A card's values stand apart from its HTML, so one roll after another has the same.
const parseCard = rememberLast(32, (html) => parseFragment(container, html, {}));

export interface CardSetting {
  /** Whose button it is, when it does not say. */
  owner: Speaker;
  translate(key: string): string | undefined;
  /** What `$[[N]]` shows. */
  roll(index: number): Rich | undefined;
}

/** Turns a filled template into safe markup: translated, its classes prefixed and its slots replaced by `values`. */
export function renderCard(html: string, values: Rich[], setting: CardSetting): Rich {
  const { owner, translate, roll } = setting;
  const fill = (text: string) => fillSlots(text, plain, (index) => values[index] ?? plain(""));

  const withRolls = (text: string) =>
    text.replace(/\$\[\[(\d+)\]\]/g, (whole, index: string) => {
      const badge = roll(Number(index));
      return badge ? slot(values.push(badge) - 1) : whole;
    });

  function attributesOf({ attrs, tagName }: Tree.Element): Record<string, string> {
    const result: Record<string, string> = {};
    for (const { name, value } of attrs) {
      const { text } = fill(value);
      if (keptAttributes.test(name) || (/^(?:href|src)$/.test(name) && isWebAddress(text))) result[name] = text;
      else if (name === "href" && tagName === "a") Object.assign(result, buttonAttributes(text.trim(), owner));
    }
    for (const name of ["title", "alt", "aria-label"]) {
      const key = result[`data-i18n-${name}`];
      if (key) result[name] = translate(key) ?? `[${key}]`;
    }
    if (result.class) result.class = result.class.split(/\s+/).filter(Boolean).map(withSheetPrefix).join(" ");
    return result;
  }

  function translated(key: string, variables = ""): Rich {
    const source = translate(key);
    if (source === undefined) return element("span", { style: "color: red" }, plain(`[${key}]`));
    const parts = variables.split("|").map(plain);
    const slotted = source.replace(/\{\{(\d+)\}\}/g, (_, index: string) => slot(Number(index)));
    return renderCard(slotted, parts, { ...setting, translate: () => undefined });
  }

  function render(node: Tree.ChildNode): Rich {
    if ("value" in node) return renderMarkdown(withRolls(node.value.replace(/[ \t\r\n]+/g, " ")), owner, fill);
    if (!("tagName" in node) || dropped.has(node.tagName)) return plain("");
    const tag = node.tagName;
    const attributes = attributesOf(node);
    const key = attributes["data-i18n"];
    const content = key ? translated(key, attributes["data-i18n-vars"]) : joined(node.childNodes.map(render));
    if (!blocks.has(tag) && !inlines.has(tag)) return content;
    const { html, text } = element(tag, attributes, empties.has(tag) ? undefined : content);
    const gap = blocks.has(tag) || tag === "td" || tag === "th" ? " " : "";
    return { html, text: gap + text + gap };
  }

  // Markdown is read one piece of text at a time, which would miss bold that goes round an element.
  const bolded = html.replace(/\*\*([^*\n]+)\*\*/g, (whole, inside: string) =>
    inside.startsWith("<") ? `<strong>${inside}</strong>` : whole,
  );
  // An entity keeps a mark from Markdown, and the parser would decode it first.
  const guarded = bolded.replace(/&#(42|91|93|96)(?!\d);?/g, (_, code: string) =>
    slot(values.push(plain(String.fromCharCode(Number(code)))) - 1),
  );
  return joined(parseCard(guarded).childNodes.map(render));
}
