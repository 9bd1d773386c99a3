// Declares a repeating section.
import { type Access, type Acting, buttonCalls, playOf } from "./buttons.ts";
import { createField, fieldCalls, type Site } from "./fields.ts";
import * as inputs from "./inputs.ts";
import type { Field, List, Rows, Shape, Source } from "./model.ts";
import { rollCall } from "./rolls.ts";
import { reachOf } from "./shapes.ts";
import { labelFor, type Text } from "./text.ts";

export function addList(site: Site, name: string, given?: Text): List {
  site.names.claim("section", name);
  const order = createField(`_reporder_repeating_${name}`, undefined, inputs.text(), { role: "roll20" });
  const roster = fieldCalls(site).text(`${name}_roster`, { role: "derived", internal: true });
  const label = labelFor("section", name, given);
  const list: List = { name, label, fields: [], order, roster, onRowEdit: [], onRemove: [] };
  site.blueprint.fields.push(order);
  site.blueprint.sections.push(list);
  return list;
}

export const byName = (fields: Field[]): Record<string, Field> =>
  Object.fromEntries(fields.map((field) => [field.name, field]));

/** The calls that the sheet and each of its sections share. */
export const scopeCalls = (site: Site, section?: List) => ({
  ...fieldCalls(site, section),
  ...buttonCalls(site, section),
  ...site.featureCalls(section),
  roll: rollCall(site, section),
});

export function sectionCalls(site: Site, section: List) {
  const { add, ...calls } = scopeCalls(site, section);
  const rowsWhere =
    (where?: Field, linkedHere = false) =>
    (shape: Shape, { ordered }: { ordered?: boolean } = {}): Rows => ({
      source: "rows",
      section,
      shape,
      where,
      linkedHere,
      ordered,
    });

  function link(name: string, to: { name: string }, settings: { label?: Text } = {}): Field {
    const target = site.blueprint.sections.find((each) => each.name === to?.name);
    if (!target) throw new Error(`The link "${name}" needs a section to point into.`);
    const decode = (raw: string) => raw.trim().toLowerCase();
    const field = add(name, { ...inputs.text("", "link"), decode, target }, settings);
    return Object.assign(field, {
      to: (shape: Shape): Source => ({ source: "target", link: field, shape }),
      from: rowsWhere(field, true),
    });
  }

  const hook = (event: "onRowEdit" | "onRemove", title: string) => (access: Access, fn: Acting) =>
    section[event].push(playOf(site, `${title} a row of "${section.name}"`, section, access, fn));

  return {
    ...calls,
    link,
    name: section.name,
    all: rowsWhere(),
    where: (field: Field) => ({ all: rowsWhere(field) }),
    added: (shape: Shape): Source => ({ source: "added", section, shape }),
    count: { source: "count", section },
    id: { source: "id", section },
    removed: { source: "removed", section },
    onRowEdit: hook("onRowEdit", "edit of"),
    onRemove: hook("onRemove", "deletion of"),
    title(uses: Shape, fn: (values: unknown) => Text): void {
      reachOf(uses, section);
      section.title = { uses, fn };
    },
    get fields() {
      return byName(section.fields);
    },
  };
}
