import { defaultOf } from "../../roll20/markup/fields.ts";
import type { Markup, Scope } from "../../roll20/markup/index.ts";
import { shortName } from "../../roll20/names.ts";
import type { Attrs } from "../api.ts";
import type { Quirks } from "../quirks.ts";

/** What the host knows of the sheet. Sections are in lower case; `undefined` is the top level. */
export interface Layout {
  /** Missing in a mock without HTML, where every name is allowed. */
  markup: Markup | undefined;
  scope(section: string | undefined): Scope | undefined;
  defaultOf(section: string | undefined, field: string): string | undefined;
}

export function layoutOfMarkup(markup: Markup, quirks: Quirks): Layout {
  const scope: Layout["scope"] = (section) => (section === undefined ? markup.top : markup.sections.get(section));
  const known = new Map<object, string | undefined>();
  return {
    markup,
    scope,
    defaultOf(section, name) {
      const field = scope(section)?.fields.get(name.toLowerCase());
      if (field && !known.has(field)) known.set(field, defaultOf(field, quirks));
      return field && known.get(field);
    },
  };
}

export const noLayout: Layout = { markup: undefined, scope: () => undefined, defaultOf: () => undefined };

export function withDefaults(layout: Layout, defaults: Attrs): Layout {
  const known = new Map(Object.entries(defaults).map(([name, value]) => [name.toLowerCase(), String(value)]));
  return {
    ...layout,
    defaultOf: (section, field) => known.get(shortName(section, field)) ?? layout.defaultOf(section, field),
  };
}
