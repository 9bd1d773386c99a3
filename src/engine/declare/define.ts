// A sheet is a list of functions that declare it. They run when the worker loads, and when the build draws the sheet.
import { type Access, type Acting, buttonCalls, playOf } from "./buttons.ts";
import { onDrop } from "./drops.ts";
import { fieldCalls, type Site } from "./fields.ts";
import type { Blueprint, Layer } from "./model.ts";
import { type NameClash, Names } from "./names.ts";
import { addList, byName, sectionCalls } from "./sections.ts";
import type { Say, Text } from "./text.ts";
import type { Feature, SheetBuilder, SheetDefinition, Stash } from "./types.ts";

/** A feature is installed once everything else is declared. */
export interface Installable extends Feature {
  install(site: Site): void;
}

type Body = (s: SheetBuilder, given: never) => unknown;

interface Definition extends SheetDefinition<never> {
  bodies: Body[];
}

/** `data` is what the build hands to the sheet: for the orb game, its `game.json`. What `body` returns is `base`. */
export const defineSheet = <Base>(body: (s: SheetBuilder, data: unknown) => Base): SheetDefinition<Base> =>
  ({ bodies: [body] }) as unknown as Definition;

/** That sheet with more. `base` has its fields by attribute name, and its sections as `repeating_<name>`. */
export function extend<Base, More>(
  sheet: SheetDefinition<Base>,
  body: (s: SheetBuilder, base: Base) => More,
): SheetDefinition<More extends object ? Base & More : Base> {
  return { bodies: [...bodiesOf(sheet), body] } as unknown as Definition;
}

function bodiesOf(sheet: unknown): Body[] {
  const bodies = (sheet as Partial<Definition> | undefined)?.bodies;
  if (!bodies?.every((body) => typeof body === "function")) {
    throw new Error("Expected a sheet from defineSheet((s) => ...) or extend(sheet, (s, base) => ...).");
  }
  return bodies;
}

/** Declares what migrations read and the sheet has dropped: `name`, or `repeating_<section>_<name>`. */
function retire(site: Site, attribute: string): void {
  const [, listName, name = attribute] = /^repeating_([^_]+)_(.+)$/.exec(attribute) ?? [];
  const known = site.blueprint.sections.find((each) => each.name === listName);
  const section = known ?? (listName ? Object.assign(addList(site, listName), { retired: true }) : undefined);
  if ((section ?? site.blueprint).fields.some((field) => field.name === name)) return;
  // It need not claim its name: it has no listener, and no macro calls it.
  const unclaimed = { ...site, names: new Names(() => {}) };
  fieldCalls(unclaimed, section).text(name, { role: "retired", internal: true });
}

export interface DeclareOptions {
  data?: unknown;
  say: Say;
  onClash?(clash: NameClash): void;
}

function throwIt(error: Error): never {
  throw error;
}

export function declare(sheet: unknown, { data, say, onClash = throwIt }: DeclareOptions): Blueprint {
  const lists = { fields: [], sections: [], derivations: [], buttons: [], rolls: [], openers: [], layers: [] };
  const blueprint = { ...lists, edits: new Map(), fadings: [], features: [], returned: {} } as unknown as Blueprint;
  const site: Site = { blueprint, names: new Names(onClash), say };
  const { add: _, ...fields } = fieldCalls(site);
  const ownState = (name: string) => fields.text(name, { state: true, internal: true });
  blueprint.notice = ownState("notice");
  blueprint.doomed = ownState("rows_to_remove");
  blueprint.fadings.push({ field: blueprint.notice, next: () => "" });

  const features = new Map<string, Installable>();
  const retired = new Set<string>();
  const sections: Record<string, unknown> = {};
  const s = {
    ...fields,
    ...buttonCalls(site),
    section(name: string, { label }: { label?: Text } = {}) {
      sections[`repeating_${name}`] = sectionCalls(site, addList(site, name, label));
      return sections[`repeating_${name}`];
    },
    use(...used: Installable[]): void {
      for (const feature of used) {
        if (!feature?.install) throw new Error("use() takes features, as in s.use(undo(), transfer()).");
        if (!features.has(feature.name)) features.set(feature.name, feature);
      }
    },
    said: (text: Text) => ({ source: "said", text }),
    onDrop: (access: Access, fn: Parameters<typeof onDrop>[2]) => onDrop(site, access, fn),
    onOpen: (access: Access, fn: Acting<object>) =>
      blueprint.openers.push(playOf("opening", undefined, access, false, fn)),
    migration(migrate: (stash: Stash) => void, options: { retired?: string[] } = {}): void {
      (blueprint.layers[blueprint.layers.length - 1] as Layer).migrations.push(migrate);
      for (const name of options.retired ?? []) retired.add(name);
    },
  };

  bodiesOf(sheet).forEach((body, depth) => {
    const key = depth ? `format_${depth + 1}` : "format";
    blueprint.layers.push({ key, format: ownState(`sheet_${key}`), migrations: [] });
    const given = depth ? baseOf({ ...byName(blueprint.fields), ...sections, ...blueprint.returned }) : data;
    Object.assign(blueprint.returned, body(s as unknown as SheetBuilder, given as never));
    const { sections: declared, buttons, rolls } = blueprint;
    const inSets = [blueprint, ...declared].flatMap((set) => set.fields);
    for (const item of [...inSets, ...declared, ...buttons, ...rolls]) item.layer ??= depth;
  });
  for (const name of retired) retire(site, name);
  for (const feature of features.values()) feature.install(site);
  blueprint.features = [...features.keys()];
  return blueprint;
}

/** A misspelt name says so, where it would otherwise be an undefined that fails somewhere else. */
const baseOf = (parts: Record<string, unknown>): object =>
  new Proxy(parts, {
    get: (_, name: string) => (name in parts ? parts[name] : throwIt(new Error(`The base sheet has no "${name}".`))),
  });
