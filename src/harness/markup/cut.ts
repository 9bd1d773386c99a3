/** A piece that Roll20 cuts out of the HTML by pattern before it parses the rest. */
export interface Block {
  /** What follows `sheet-rolltemplate-` or `sheet-charmancer-`; blank for a script. */
  name: string;
  /** The text between the tags. */
  source: string;
  /** The line of the HTML on which `source` starts. */
  line: number;
}

export interface Pieces {
  scripts: Block[];
  templates: Block[];
  /** Charactermancer pages, which are never part of the sheet's own form. */
  mancerPages: Block[];
  /** The rest, with every line where it was. */
  body: string;
}

const workerTag = /<script\b[^<>]*?type\s*=\s*["']?text\/worker["']?\s*>/gi;
const templateTag = /<rolltemplate\s+class\s*=\s*"sheet-rolltemplate-([^"\s]+)"\s*>/gi;
const mancerTag = /<charmancer\b(?:[^<>]*?sheet-charmancer-([\w-]+))?[^<>]*>/gi;
const selfClosedTag = /<([a-z][\w:-]*)(\s(?:"[^"]*"|'[^']*'|[^<>"'])*?)?\/>/gi;
const voidElement = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/i;

const lineBreaks = (text: string): number => text.split("\n").length - 1;

function cutBlocks(html: string, opening: RegExp, tagName: string): { blocks: Block[]; rest: string } {
  const closing = new RegExp(`</${tagName}\\s*>`, "gi");
  const blocks: Block[] = [];
  let rest = "";
  let line = 1;
  let done = 0;
  for (const tag of html.matchAll(opening)) {
    if (tag.index < done) continue;
    closing.lastIndex = tag.index + tag[0].length;
    const end = closing.exec(html);
    if (!end) break;
    const before = html.slice(done, tag.index);
    const breaksInside = lineBreaks(html.slice(tag.index, closing.lastIndex));
    line += lineBreaks(before);
    const source = html.slice(tag.index + tag[0].length, end.index);
    blocks.push({ name: tag[1] ?? "", source, line: line + lineBreaks(tag[0]) });
    line += breaksInside;
    rest += before + "\n".repeat(breaksInside);
    done = closing.lastIndex;
  }
  return { blocks, rest: rest + html.slice(done) };
}

/** Sheets write `<textarea/>` and work, whereas a standard parser would swallow all that follows it. */
const closeSelfClosed = (html: string): string =>
  html.replace(selfClosedTag, (tag, name: string, attributes = "") =>
    voidElement.test(name) ? tag : `<${name}${attributes}></${name}>`,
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
