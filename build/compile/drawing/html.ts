// Writes elements, with attributes in any form that pug takes.

/** Values are escaped already. `true` stands alone, and what is `false` or missing is left out. */
export type Attributes = Record<string, unknown>;

const entity = (mark: string): string => `&#${mark.codePointAt(0)};`;

/** Braces, brackets, dollars and Markdown's marks too, since they mean something in a roll template. */
export const escapeHtml = (text: string): string => text.replace(/[&<>"{}[\]$*`]/g, entity);

/** Roll20 cannot save a sheet that holds a character above U+FFFF, as most emoji are. */
export const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

export const escapeAstral = (html: string): string => html.replace(ASTRAL, entity);

function classesIn(given: unknown): unknown[] {
  if (Array.isArray(given)) return given.flatMap(classesIn);
  if (!given) return [];
  return typeof given === "object" ? Object.entries(given).flatMap(([name, isOn]) => (isOn ? name : [])) : [given];
}

function written([name, value]: [string, unknown]): string {
  if (value === false || value === undefined || value === null) return "";
  if (value === true) return ` ${name}`;
  if (typeof value !== "object") return ` ${name}="${value}"`;
  const rules = Object.entries(value).map(([property, setting]) => `${property}:${setting};`);
  return ` ${name}="${escapeHtml(name === "style" ? rules.join("") : JSON.stringify(value))}"`;
}

/** Ours, with an author's over them. Classes add up. */
export const merged = (ours: Attributes, given: Attributes): Attributes => ({
  ...ours,
  ...given,
  class: [ours.class, given.class],
});

/** An element. One with no content at all gets no end tag. */
export function tag(name: string, { class: classes, ...others }: Attributes, ...content: string[]): string {
  const attributes = Object.entries({ class: classesIn(classes).join(" ") || undefined, ...others }).map(written);
  return `<${name}${attributes.join("")}>${content.length > 0 ? `${content.join("")}</${name}>` : ""}`;
}
