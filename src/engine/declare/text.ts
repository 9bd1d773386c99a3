/** Something to tell a player. A string stands as it is, and a list reads as its items between commas. */
export type Text = string | number | Word | readonly Text[];

/** A key of the language table, and what fills the `{name}` places in its wording. */
export interface Word {
  key: string;
  vars?: Record<string, Text>;
}

export const word = (key: string, vars?: Record<string, Text>): Word => (vars ? { key, vars } : { key });

// These two are keys of no language table.
const JOIN = "";
const EITHER = "?";

/** The items that are not empty, with `separator` between them. */
export const joined = (items: readonly Text[], separator: string): Text => word(JOIN, { items, separator });

/** The wording of a key, or `standIn` where no language table has that key. */
export const wordOr = (key: string, standIn: string): Word => word(EITHER, { key, standIn });

/** What `wordOr` comes to, given which keys there are. */
export function settled(text: Text, has: (key: string) => boolean): Text {
  if (typeof text !== "object" || !("key" in text) || text.key !== EITHER) return text;
  const { key, standIn } = text.vars as { key: string; standIn: string };
  return has(key) ? word(key) : standIn;
}

export type Say = (text: Text) => string;

/** `lookUp` gives a key's wording. `lacking` answers for a key that has none. */
export function createSay(lookUp: (key: string) => string | undefined, lacking: (key: string) => string): Say {
  return function say(text): string {
    if (typeof text !== "object") return `${text}`;
    if (!("key" in text)) return text.map(say).join(", ");
    const { key, vars = {} } = text;
    if (key === JOIN) return [vars.items ?? []].flat().map(say).filter(Boolean).join(`${vars.separator}`);
    if (key === EITHER) return lookUp(`${vars.key}`) ?? `${vars.standIn}`;
    return (lookUp(key) ?? lacking(key)).replace(/\{(\w+)\}/g, (whole, name: string) =>
      Object.keys(vars).includes(name) ? say(vars[name] as Text) : whole,
    );
  };
}

/** The keys that saying a text may look up. */
export function keysIn(text: Text): string[] {
  if (typeof text !== "object") return [];
  if (!("key" in text)) return text.flatMap(keysIn);
  return text.key === EITHER ? [`${text.vars?.key}`] : [text.key, ...Object.values(text.vars ?? {}).flatMap(keysIn)];
}

/** Whether stored JSON is a text. */
export function isText(value: unknown, depth = 8): value is Text {
  if (typeof value !== "object") return typeof value === "string" || typeof value === "number";
  if (!value || depth === 0) return false;
  const { key, vars = {} } = value as Partial<Word>;
  const parts = Array.isArray(value) ? value : typeof key === "string" && vars ? Object.values(vars) : [undefined];
  return parts.every((part) => isText(part, depth - 1));
}

/** "hit_dice" as "Hit dice". */
export const titleOf = (name: string): string =>
  name.replace(/[_-]+/g, " ").replace(/^./, (first) => first.toUpperCase());

/** The first few of a list that may be long, and how many more there are. */
export const someOf = (items: readonly Text[], most = 8): Text =>
  items.length > most ? word("and-more", { some: items.slice(0, most), count: items.length - most }) : items;

/** The label that an author gave, or else the word `<kind>-<name>`, or else the name itself. */
export const labelFor = (kind: string, name: string, given?: Text): Text =>
  given ?? wordOr(`${kind}-${name}`, titleOf(`${name}`));
