// Declares a repeating section.
import { buttonCalls } from "./buttons.ts";
import { createField, fieldCalls, type Site } from "./fields.ts";
import * as inputs from "./inputs.ts";
import type { Field, List, Shape, Source } from "./model.ts";
import { reachOf } from "./shapes.ts";
import { labelFor, type Text } from "./text.ts";

export function addList(site: Site, name: string, label?: Text): List {
  site.names.claim("section", name);
  const order = createField(`_reporder_repeating_${name}`, undefined, inputs.text(), { role: "roll20" });
  const roster = fieldCalls(site).text(`${name}_roster`, { role: "derived", internal: true });
  const list: List = { name, label: labelFor("section", name, label), fields: [], order, roster };
  site.blueprint.fields.push(order);
  site.blueprint.sections.push(list);
  return list;
}

export const byName = (fields: Field[]): Record<string, Field> =>
  Object.fromEntries(fields.map((field) => [field.name, field]));

export function sectionCalls(site: Site, section: List) {
  const { add, ...fields } = fieldCalls(site, section);
  const { cardAction: _, ...buttons } = buttonCalls(site, section);
  const rows = (shape: Shape, where?: Field): Source => ({ source: "rows", section, shape, where });

  function link(name: string, to: { name: string }, settings: { label?: Text } = {}): Field {
    const target = site.blueprint.sections.find((each) => each.name === to?.name);
    if (!target) throw new Error(`The link "${name}" needs a section to point into.`);
    const field = add(
      name,
      { ...inputs.text("", "link"), decode: (raw) => raw.trim().toLowerCase(), target },
      settings,
    );
    return Object.assign(field, {
      to: (shape: Shape): Source => ({ source: "target", link: field, shape }),
      from: (shape: Shape) => ({ ...rows(shape, field), linkedHere: true }),
    });
  }

  return {
    ...fields,
    ...buttons,
    link,
    name: section.name,
    all: (shape: Shape) => rows(shape),
    where: (field: Field) => ({ all: (shape: Shape) => rows(shape, field) }),
    added: (shape: Shape): Source => ({ source: "added", section, shape }),
    count: { source: "count", section },
    id: { source: "id", section },
    removed: { source: "removed", section },
    title(uses: Shape, fn: (values: unknown) => Text): void {
      reachOf(uses, section);
      section.title = { uses, fn };
    },
    get fields() {
      return byName(section.fields);
    },
  };
}
