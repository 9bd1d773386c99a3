import { commandOf } from "./buttons.ts";
import { element, joined, type Rich } from "./rich-text.ts";
import type { Speaker } from "./types.ts";

const markup = /``(.+?)``|\[([^[\]]*)\]\(([^()]*)\)|\*\*\*(.+?)\*\*\*|\*\*(.+?)\*\*|\*([^*\n]+)\*|\r\n?|\n/g;

export const isWebAddress = (address: string): boolean => /^https?:\/\//i.test(address);

/** The HTML attributes of a link to `target`, if that makes it a button. */
export function buttonAttributes(target: string, owner: Speaker): Record<string, string> | undefined {
  const command = commandOf(target, owner);
  return command === undefined ? undefined : { href: target.replace(/^`/, "!"), "data-command": command };
}

function link(label: Rich, target: string, owner: Speaker): Rich | undefined {
  const href = target.trim();
  const button = buttonAttributes(href, owner);
  if (button) return element("a", button, label);
  if (!isWebAddress(href)) return undefined;
  if (/\.(?:png|jpe?g|gif|webp)$/i.test(href)) return element("img", { src: href, alt: label.text });
  return element("a", { href, target: "_blank", rel: "noopener noreferrer" }, label);
}

/** Chat's Markdown: bold, italics, code, links, pictures and buttons. `words` renders whatever is left. */
export function renderMarkdown(source: string, owner: Speaker, words: (text: string) => Rich): Rich {
  const render = (text: string) => renderMarkdown(text, owner, words);

  function styled([whole, code, label, target, both, bold, italic]: RegExpMatchArray): Rich {
    if (code) return element("code", {}, words(code));
    if (target !== undefined) return link(render(label ?? ""), words(target).text, owner) ?? words(whole);
    if (both) return element("strong", {}, element("em", {}, render(both)));
    if (bold) return element("strong", {}, render(bold));
    return italic ? element("em", {}, render(italic)) : { html: "<br>", text: "\n" };
  }

  const parts: Rich[] = [];
  let position = 0;
  for (const match of source.matchAll(markup)) {
    parts.push(words(source.slice(position, match.index)), styled(match));
    position = match.index + match[0].length;
  }
  return joined([...parts, words(source.slice(position))]);
}
