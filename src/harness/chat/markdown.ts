import { withRowId } from "./references.ts";
import { element, joined, type Rich } from "./rich-text.ts";
import type { Speaker } from "./types.ts";

const markup = /``(.+?)``|\[([^[\]]*)\]\(([^()]*)\)|\*\*\*(.+?)\*\*\*|\*\*(.+?)\*\*|\*([^*\n]+)\*|\r\n?|\n/g;

export const isWebAddress = (address: string): boolean => /^https?:\/\//i.test(address);

/** What a click on `[Label](target)` sends to chat, if it is a chat button. */
function commandOf(target: string, { character, row }: Speaker): string | undefined {
  if (target.startsWith("!")) return target;
  if (target.startsWith("`")) return target.slice(1);
  if (!target.startsWith("~")) return undefined;
  const call = target.slice(1);
  const namesCharacter = call.split("||")[0]?.includes("|");
  return namesCharacter ? `%{${call}}` : `%{${character}|${withRowId(call, row)}}`;
}

/** Chat's Markdown: bold, italics, code, links, pictures and buttons. `words` renders whatever is left. */
export function renderMarkdown(source: string, speaker: Speaker, words: (text: string) => Rich): Rich {
  const render = (text: string) => renderMarkdown(text, speaker, words);

  function link(label: string, target: string): Rich | undefined {
    const href = words(target).text.trim();
    const command = commandOf(href, speaker);
    if (command !== undefined) {
      return element("a", { href: href.replace(/^`/, "!"), "data-command": command }, render(label));
    }
    if (!isWebAddress(href)) return undefined;
    if (/\.(?:png|jpe?g|gif|webp)$/i.test(href)) return element("img", { src: href, alt: words(label).text });
    return element("a", { href, target: "_blank", rel: "noopener noreferrer" }, render(label));
  }

  function styled([whole, code, label, target, both, bold, italic]: RegExpMatchArray): Rich {
    if (code) return element("code", {}, words(code));
    if (target !== undefined) return link(label ?? "", target) ?? words(whole);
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
