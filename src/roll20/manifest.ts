// What `sheet.json` means for play. It is anyone's JSON, so nothing in it is taken on trust.
import { withoutComments } from "./css/index.ts";
import { attributeOf, elementsIn, readMarkup } from "./markup/index.ts";

type Entries = Record<string, unknown>;

const isScalar = (value: unknown): boolean => ["string", "number", "boolean"].includes(typeof value);

/** What one of the `useroptions` can store, with its default first. Blank stands for nothing. */
function valuesOf({ type, options, value, checked, default: stated }: Entries): unknown[] {
  if (type === "checkbox") {
    const isTicked = Boolean(checked) || (stated !== undefined && String(stated) === String(value));
    return isTicked ? [value ?? "on", ""] : ["", value ?? "on"];
  }
  if (type !== "select" && type !== "radio") return [stated ?? value];
  const choices = Array.isArray(options) ? options.map((option) => String(option).replace(/^[^|]*\|/, "")) : [];
  return [choices.find((choice) => choice === String(stated)) ?? choices[0], ...choices];
}

/** Each default setting with every value that it can give, its default first. A blank one stores nothing. */
export function settingChoices(manifest: unknown): { attribute: string; values: string[] }[] {
  const { useroptions }: Entries = Object(manifest);
  return (Array.isArray(useroptions) ? useroptions : []).flatMap((option) => {
    const { attribute }: Entries = Object(option);
    const values = new Set(valuesOf(Object(option)).map((value) => (isScalar(value) ? `${value}` : "")));
    return attribute && typeof attribute === "string" ? [{ attribute, values: [...values] }] : [];
  });
}

/** The attributes that a new character starts with. */
export const defaultSettings = (manifest: unknown): Record<string, string> =>
  Object.fromEntries(
    settingChoices(manifest).flatMap(({ attribute, values: [value] }) => (value ? [[attribute, value]] : [])),
  );

/** Whether more of the HTML's classes are styled only with the `sheet-` that legacy sanitizing adds than without it. */
function expectsPrefixes(html: string, css: string): boolean {
  const styled = new Set(withoutComments(css).match(/(?<=\.)[\w-]+/g));
  if (![...styled].some((name) => name.startsWith("sheet-"))) return false;
  const elements = [...elementsIn(readMarkup(html).tree)];
  const classes = new Set(elements.flatMap((element) => attributeOf(element, "class")?.split(/\s+/) ?? []));
  const votes = Array.from(classes, (name) =>
    name.startsWith("sheet-") ? 0 : Number(styled.has(`sheet-${name}`)) - Number(styled.has(name)),
  );
  return votes.reduce((sum, vote) => sum + vote, 0) > 0;
}

/** A `sheet.json` with no `legacy` key is modern, but files older than that key lack it too. Their CSS gives them away. */
export function isLegacy({
  manifest,
  html,
  css = "",
}: {
  manifest: unknown;
  html: string;
  css?: string | undefined;
}): boolean {
  if (manifest === undefined) return false;
  const { legacy }: Entries = Object(manifest);
  return legacy === undefined ? expectsPrefixes(html, css) : String(legacy) === "true";
}
