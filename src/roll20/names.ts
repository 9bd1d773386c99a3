/** One row of a repeating section. `section` is in lower case and has no `repeating_`. */
export interface RowAddress {
  section: string;
  id: string;
}

export const sectionKey = (name: string): string => name.toLowerCase().replace(/^repeating_/, "");

export const rowPrefix = ({ section, id }: RowAddress): string => `repeating_${section}_${id}`;

export const fullName = (field: string, row?: RowAddress): string => (row ? `${rowPrefix(row)}_${field}` : field);

/** A field's name without a row's id, as a row's own handlers may write it. It is in lower case. */
export const shortName = (section: string | undefined, field: string): string =>
  (section === undefined ? field : `repeating_${section}_${field}`).toLowerCase();

/** In the row with this prefix, `repeating_gear_use` is short for that row's `use`. */
export function withRowId(name: string, prefix: string | undefined): string {
  const section = prefix?.slice(0, prefix.lastIndexOf("_") + 1).toLowerCase();
  const key = name.toLowerCase();
  if (!section || !key.startsWith(section) || key.startsWith(`${prefix?.toLowerCase()}_`)) return name;
  return /^[-$]/.test(name.slice(section.length)) ? name : `${prefix}_${name.slice(section.length)}`;
}

export const orderAttribute = (section: string): string => `_reporder_repeating_${section}`;

/** The section whose order this attribute holds, if it is such an attribute. */
export const orderedSection = (name: string): string | undefined =>
  /^_reporder_repeating_(.+)/i.exec(name)?.[1]?.toLowerCase();

/** The addresses of the character's pictures, which a sheet can show and read, but not change. */
export const isImageAttribute = (name: string): boolean => /^character_(?:avatar|token)$/i.test(name);

/** Roll20 cuts names at underscores, which is why a section's name and a row's id can hold none. */
export function splitRowName(name: string): (RowAddress & { field: string }) | undefined {
  const [, section, id, field = ""] = /^repeating_([^_]+)_([^_]+)(?:_(.*))?$/is.exec(name) ?? [];
  return section && id ? { section: section.toLowerCase(), id, field } : undefined;
}

/** Puts the id of a section's first row in place of `$0`, and so on. Gives undefined if there is no such row. */
export function withRowAt(name: string, idsOf: (section: string) => string[]): string | undefined {
  const row = splitRowName(name);
  if (!row?.id.startsWith("$")) return name;
  const id = /^\$\d+$/.test(row.id) ? idsOf(row.section)[Number(row.id.slice(1))] : undefined;
  return id && fullName(row.field, { ...row, id });
}

/** The opposite of `shortName`. */
export function splitShortName(name: string): { section: string | undefined; field: string } {
  const [, section, field = ""] = /^(?:repeating_([^_]+)_)?(.*)$/s.exec(name.toLowerCase()) ?? [];
  return { section, field };
}

/** The listener that hears the host's raw event name, and the row that is active while it runs. */
export function routeEvent(rawName: string): { listener: string; row: string | false } {
  const [head, section, id, ...field] = rawName.split("_");
  const inRow = id !== undefined && rawName.toLowerCase().includes("repeating_");
  const name = (inRow ? `${head}_${section}${field.length > 0 ? `:${field.join("_")}` : ""}` : rawName).toLowerCase();
  return {
    listener: /^(clicked|sheet|remove|mancer|mancerroll):/.test(name) ? name : `change:${name}`,
    row: inRow && `repeating_${section}_${id}`,
  };
}
