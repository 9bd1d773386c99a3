import { spotFinder } from "../position.ts";

/** A piece that Roll20 cuts out of the HTML by pattern before it parses the rest. */
export interface Block {
  /** What follows `sheet-rolltemplate-` or `sheet-charmancer-`; blank for a script. */
  name: string;
  /** The text between the tags. */
  source: string;
  /** Where in the HTML `source` starts. */
  line: number;
  column: number;
}

export interface Pieces {
  scripts: Block[];
  templates: Block[];
  /** Charactermancer pages, which are never part of the sheet's own form. */
  mancerPages: Block[];
  /** The rest, with everything where it was. */
  body: string;
}

const workerTag = /<script\b[^<>]*?type\s*=\s*["']?text\/worker["']?\s*>/gi;
const templateTag = /<rolltemplate\s+class\s*=\s*"sheet-rolltemplate-([^"\s]+)"\s*>/gi;
const mancerTag = /<charmancer\b(?:[^<>]*?sheet-charmancer-([\w-]+))?[^<>]*>/gi;
const selfClosedTag = /<([a-z][\w:-]*)(\s(?:"[^"]*"|'[^']*'|[^<>"'])*?)?\/>/gi;
const voidElement = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/i;
const valueOrText = /\bvalue\s*=\s*(?:"[^"]*"|'[^']*')|<(?:textarea|option)\b(?:"[^"]*"|'[^']*'|[^<>"'])*>[^<]*/gi;
const unendedEntity = /&(?=#\d+(?![\d;])|#x[\da-f]+(?![\da-f;])|[a-z]+(?![a-z\d;=]))/gi;

function cutBlocks(html: string, opening: RegExp, tagName: string): { blocks: Block[]; rest: string } {
  const closing = new RegExp(`</${tagName}\\s*>`, "gi");
  const spotAt = spotFinder(html);
  const blocks: Block[] = [];
  let rest = "";
  let done = 0;
  for (const { 0: tag, 1: name = "", index } of html.matchAll(opening)) {
    if (index < done) continue;
    const start = index + tag.length;
    closing.lastIndex = start;
    const end = closing.exec(html);
    if (!end) break;
    blocks.push({ name, source: html.slice(start, end.index), ...spotAt(start) });
    const [from, to] = [spotAt(index), spotAt(closing.lastIndex)];
    const width = to.column - (to.line === from.line ? from.column : 1);
    const endsItsLine = (html[closing.lastIndex] ?? "\n") === "\n";
    rest += html.slice(done, index) + "\n".repeat(to.line - from.line) + " ".repeat(endsItsLine ? 0 : width);
    done = closing.lastIndex;
  }
  return { blocks, rest: rest + html.slice(done) };
}

/** In a field's value, an entity with no semicolon reaches chat as it is, whereas a standard parser would decode it. */
const keepUnendedEntities = (html: string): string =>
  html.search(unendedEntity) < 0 ? html : html.replace(valueOrText, (value) => value.replace(unendedEntity, "&amp;"));

/** Whether a control that is written as self-closed has options, or an end tag, all the same. */
function hasContent(html: string, name: string, from: number): boolean {
  if (!/^(?:select|textarea|button)$/i.test(name)) return false;
  if (/^\s*<option\b/i.test(html.slice(from, from + 500))) return true;
  const next = new RegExp(`<(/?)${name}\\b`, "gi");
  next.lastIndex = from;
  return next.exec(html)?.[1] === "/";
}

/** Sheets write `<textarea/>` and work, whereas a standard parser would swallow all that follows it. */
const closeSelfClosed = (html: string): string =>
  html.replace(selfClosedTag, (tag, name: string, attributes = "", index: number) =>
    voidElement.test(name) || hasContent(html, name, index + tag.length) ? tag : `<${name}${attributes}></${name}>`,
  );

export function cutSheet(html: string): Pieces {
  const scripts = cutBlocks(html.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"), workerTag, "script");
  const templates = cutBlocks(scripts.rest, templateTag, "rolltemplate");
  const pages = cutBlocks(templates.rest, mancerTag, "charmancer");
  return {
    scripts: scripts.blocks,
    templates: templates.blocks,
    mancerPages: pages.blocks,
    body: keepUnendedEntities(closeSelfClosed(pages.rest)),
  };
}
