// Works out what a shape reads and changes, and refuses one that cannot be read where it stands.
import {
  type Field,
  inputsOf,
  type List,
  type Needs,
  type Reach,
  type Shape,
  type Source,
  type Span,
} from "./model.ts";

export function isSource(shape: Shape): shape is Source {
  if (typeof shape !== "object" || !shape) throw new Error(`Expected a field, but got ${JSON.stringify(shape)}.`);
  return typeof (shape as Source).source === "string";
}

export const isRecord = (shape: Shape): boolean => !isSource(shape) && !Array.isArray(shape);

export const sourcesIn = (shape: Shape): Source[] =>
  isSource(shape) ? [shape] : Object.values<Shape>(shape).flatMap(sourcesIn);

/** Gives values in the shape of their sources. */
export function mapShape(shape: Shape, read: (source: Source) => unknown): unknown {
  if (isSource(shape)) return read(shape);
  if (Array.isArray(shape)) return shape.map((part) => mapShape(part, read));
  const values: Record<string, unknown> = {};
  for (const [key, part] of Object.entries<Shape>(shape)) values[key] = mapShape(part, read);
  return values;
}

export function requireRow(section: List | undefined, within: List | undefined, name: string): void {
  if (!section || section === within) return;
  throw new Error(`"${name}" belongs to a row of "${section.name}". Outside that row, read it with all(...).`);
}

export function reachOf(shape: Shape, within: List | undefined): Reach {
  const reach: Reach = { near: new Set(), spans: [] };

  function span(section: List, more: Omit<Span, "section" | "fields">): Set<Field> {
    const fields = new Set<Field>();
    reach.spans.push({ section, fields, ...more });
    return fields;
  }

  function visit(part: Shape, row: List | undefined, own: Set<Field>): void {
    for (const each of sourcesIn(part)) {
      if (each.source === "field" || "field" in each) {
        const field = each.source === "field" ? each : each.field;
        requireRow(field.section, row, field.name);
        (field.section ? own : reach.near).add(field);
        // A link reads as blank when its row is gone.
        if (field.target && each === field) span(field.target, { lazy: true });
      } else if (each.source === "rows") {
        const { section, where, linkedHere } = each;
        if (linkedHere) requireRow(where?.target, row, `${where?.name}.from`);
        visit([each.shape, where ?? []], section, span(section, { where }));
      } else if (each.source === "target") {
        const target = each.link.target as List;
        visit(each.link, row, own);
        visit(each.shape, target, span(target, { lazy: true }));
      } else if (each.source === "count") reach.near.add(each.section.roster);
      else if (each.source === "id" || each.source === "removed") requireRow(each.section, row, each.source);
    }
  }
  visit(shape, within, reach.near);
  return reach;
}

export function noNeeds(more: Partial<Needs> = {}): Needs {
  const changing = { changes: new Set<Field>(), changesEverywhere: new Set<Field>() };
  return { near: new Set(), spans: [], ...changing, reshapes: new Set(), shrinks: new Set(), ...more };
}

/**
 * Reads these fields wherever they are, and may change them all, unless given `changes`.
 * A section's `order` stands for its rows, which may then come and go.
 */
export function sweepingNeeds(fields: Field[], sections: List[], changes = fields): Needs {
  const rowsOf = (some: Field[]) => sections.filter(({ order }) => some.includes(order));
  return noNeeds({
    near: new Set(fields.filter(({ section }) => !section)),
    spans: rowsOf(fields).map((section) => ({
      section,
      fields: new Set(fields.filter((each) => each.section === section)),
    })),
    changesEverywhere: new Set(changes),
    reshapes: new Set(rowsOf(changes)),
    shrinks: new Set(rowsOf(changes)),
  });
}

export function needsOf(reads: Shape, changes: Shape, within: List | undefined): Needs {
  const needs = noNeeds(reachOf([reads, changes], within));

  function visit(part: Shape, into: Set<Field>): void {
    for (const each of sourcesIn(part)) {
      if (each.source === "field" || "field" in each) {
        const field = each.source === "field" ? each : each.field;
        if (field.role === "derived") throw new Error(`"${field.name}" is derived, so an action cannot change it.`);
        (field.section ? into : needs.changes).add(field);
      } else if (each.source === "rows") {
        visit(each.shape, needs.changesEverywhere);
        if (!isRecord(each.shape)) continue;
        if ("id" in each.shape) throw new Error(`Rows that change are known by "id". Give that field another key.`);
        // A row that goes is recorded whole.
        needs.spans.push({ section: each.section, fields: new Set(inputsOf(each.section)) });
        for (const set of [needs.reshapes, needs.shrinks]) set.add(each.section);
      } else if (each.source === "added") {
        visit(each.shape, new Set());
        needs.reshapes.add(each.section);
      } else if (each.source === "removed") for (const set of [needs.reshapes, needs.shrinks]) set.add(each.section);
      else throw new Error(`An action can read a ${each.source}, but cannot change it.`);
    }
  }
  visit(changes, needs.changes);
  return needs;
}

export function allNeeds(list: Needs[]): Needs {
  const union = <T>(pick: (needs: Needs) => Set<T>) => new Set(list.flatMap((needs) => [...pick(needs)]));
  return {
    near: union(({ near }) => near),
    spans: list.flatMap(({ spans }) => spans),
    changes: union(({ changes }) => changes),
    changesEverywhere: union(({ changesEverywhere }) => changesEverywhere),
    reshapes: union(({ reshapes }) => reshapes),
    shrinks: union(({ shrinks }) => shrinks),
  };
}
