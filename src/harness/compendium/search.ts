// What `getCompendiumPage` and `getCompendiumQuery` answer.
import type { CompendiumPage } from "../api.ts";
import { asText, referenceTo } from "./page.ts";

const asList = (asked: unknown): string[] => (Array.isArray(asked) ? asked : [asked]).map(String);

/** Pages as a worker gets them. */
const whole = (pages: CompendiumPage[]) =>
  pages.map((page, index) => ({ id: index + 1, expansion: 0, content: "", data: {}, ...page }));

// A name may be URL-encoded, or may hold a "%" of its own.
const decoded = (text: string): string =>
  new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get("") ?? text;

/** A reference may leave the category out. One gives a bare page, even if it came in an array. A page that is missing has no `data.Category`. */
export function lookUp(pages: CompendiumPage[], references: unknown): unknown {
  const known = whole(pages);
  const found = asList(references).map((asked) => {
    const [path = "", expansion] = asked.split("?expansion=");
    const reference = decoded(path);
    const isMeant = (name: string) => name.toLowerCase() === reference.toLowerCase();
    const matches = known.filter((page) => isMeant(referenceTo(page)) || isMeant(page.name));
    const match = matches.find((page) => String(page.expansion) === expansion) ?? matches[0];
    return match ?? { name: reference.slice(reference.indexOf(":") + 1), content: "", data: {} };
  });
  return found.length === 1 ? found[0] : found;
}

/** A term is `Key:value`, where `|` means "or" and a leading `*` means "contains". */
function meetsTerm(page: CompendiumPage, term: string): boolean {
  const [key = "", ...rest] = term.replaceAll('"', "").toLowerCase().split(":");
  const entry = Object.entries({ ...page.data, name: page.name }).find(([name]) => name.toLowerCase() === key);
  const value = asText(entry?.[1]).toLowerCase();
  const wanted = rest.join(":").split("|");
  return (
    entry !== undefined && wanted.some((one) => (one.startsWith("*") ? value.includes(one.slice(1)) : value === one))
  );
}

/** The pages that meet every term of a query, for each query in turn. */
export const search = (pages: CompendiumPage[], queries: unknown): CompendiumPage[] =>
  asList(queries).flatMap((query) => {
    const terms = query.match(/(?:"[^"]*"|\S)+/g) ?? [];
    return whole(pages).filter((page) => terms.length > 0 && terms.every((term) => meetsTerm(page, term)));
  });
