import type { CompendiumPage } from "../api.ts";

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Returns what it is given, or throws what keeps that from being a page. */
export function checkPage(page: unknown): CompendiumPage {
  const refuse = (problem: string): never => {
    throw new TypeError(`${problem}, as in { "name": "Rope", "content": "", "data": { "Category": "Items" } }.`);
  };
  if (!isRecord(page)) return refuse("A compendium page must be an object");
  const { name, content = "", data = {} } = page;
  if (typeof name !== "string" || name === "") return refuse('A compendium page needs a "name"');
  if (typeof content !== "string") return refuse(`The "content" of the page "${name}" must be text`);
  if (!isRecord(data)) return refuse(`The "data" of the page "${name}" must be an object`);
  return { ...page, name, content, data };
}

export const asText = (value: unknown): string =>
  typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");

export const categoryOf = (page: CompendiumPage): string => asText(page.data?.Category);

/** What names a page in the whole compendium, as in `Items:Rope`. */
export const referenceTo = (page: CompendiumPage): string => `${categoryOf(page)}:${page.name}`;
