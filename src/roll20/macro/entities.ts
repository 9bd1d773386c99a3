import { type DefaultTreeAdapterTypes, parseFragment } from "parse5";

/** The semicolon may be left out, as in an HTML attribute. So `&copy=1` in an address is no entity. */
const entities = /&(?:#\d+|#x[\da-f]+|[a-z][a-z\d]*=?);?/gi;

function decodeOne(entity: string): string {
  const code = entity[1] === "#" ? Number.parseInt(entity.slice(2), 10) : 0;
  // Nearly all are ASCII, and the parser is slow to start.
  if (code >= 32 && code < 127) return String.fromCharCode(code);
  // Read in an attribute, since a parser would drop a leading space or line break from text.
  const [element] = parseFragment(`<i title="${entity}">`).childNodes as DefaultTreeAdapterTypes.Element[];
  return element?.attrs[0]?.value ?? entity;
}

/** Takes layers of entities off: one pass turns `&amp;#125;` into `&#125;`, and the next into `}`. */
export function decodeEntities(text: string, passes = 1): string {
  const decoded = passes > 0 ? text.replace(entities, decodeOne) : text;
  return decoded === text ? text : decodeEntities(decoded, passes - 1);
}

const escapes: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (found) => escapes[found] ?? found);
