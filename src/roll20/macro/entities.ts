import { type DefaultTreeAdapterTypes, parseFragment } from "parse5";

function decodeOne(entity: string): string {
  // Read in an attribute, since a parser would drop a leading space or line break from text.
  const [element] = parseFragment(`<i title="${entity}">`).childNodes as DefaultTreeAdapterTypes.Element[];
  return element?.attrs[0]?.value ?? entity;
}

/** Takes layers of entities off: one pass turns `&amp;#125;` into `&#125;`, and the next into `}`. */
export function decodeEntities(text: string, passes = 1): string {
  const decoded = passes > 0 ? text.replace(/&(?:#\d+|#x[\da-f]+|[a-z][a-z\d]*);/gi, decodeOne) : text;
  return decoded === text ? text : decodeEntities(decoded, passes - 1);
}

const escapes: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (found) => escapes[found] ?? found);
