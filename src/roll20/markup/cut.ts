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

const lineBreaks = (text: string): number => text.split("\n").length - 1;

const lastLine = (text: string): string => text.slice(text.lastIndexOf("\n") + 1);

/** Where the text that follows `text` starts, given where `text` does. */
function advance({ line, column }: Pick<Block, "line" | "column">, text: string) {
  const breaks = lineBreaks(text);
  return { line: line + breaks, column: (breaks > 0 ? 1 : column) + lastLine(text).length };
}

function cutBlocks(html: string, opening: RegExp, tagName: string): { blocks: Block[]; rest: string } {
  const closing = new RegExp(`</${tagName}\\s*>`, "gi");
  const blocks: Block[] = [];
  let rest = "";
  let place = { line: 1, column: 1 };
  let done = 0;
  for (const tag of html.matchAll(opening)) {
    if (tag.index < done) continue;
    closing.lastIndex = tag.index + tag[0].length;
    const end = closing.exec(html);
    if (!end) break;
    const [before, whole] = [html.slice(done, tag.index), html.slice(tag.index, closing.lastIndex)];
    const source = html.slice(tag.index + tag[0].length, end.index);
    blocks.push({ name: tag[1] ?? "", source, ...advance(place, before + tag[0]) });
    place = advance(place, before + whole);
    done = closing.lastIndex;
    const endsItsLine = (html[done] ?? "\n") === "\n";
    rest += before + "\n".repeat(lineBreaks(whole)) + " ".repeat(endsItsLine ? 0 : lastLine(whole).length);
  }
  return { blocks, rest: rest + html.slice(done) };
}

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
    body: closeSelfClosed(pages.rest),
  };
}
