// A sheet is a list of functions that declare it. They run when the worker loads, and when the build draws the sheet.
import { type Access, type Acting, playOf } from "./buttons.ts";
import { ownState, type Site } from "./fields.ts";
import { type Blueprint, everyField } from "./model.ts";
import { byName, scopeCalls } from "./sections.ts";
import type { Text } from "./text.ts";
import type { Feature, SheetBuilder, SheetDefinition, SheetOptions } from "./types.ts";

type Body = (s: SheetBuilder, given: never) => unknown;

interface Definition<Base = never> extends SheetDefinition<Base> {
  bodies: Body[];
  names: Record<string, string>;
}

/** `base` is there for the type checker alone, which learns from it what an extension gets. */
const definition = <Base>(bodies: Body[], names: Record<string, string>) => ({ bodies, names }) as Definition<Base>;

/** `data` is what the build hands to the sheet: for the orb game, its `game.json`. What `body` returns is `base`. */
export const defineSheet = <Base>(
  body: (s: SheetBuilder, data: unknown) => Base,
  { names = {} }: SheetOptions = {},
): SheetDefinition<Base> => definition([body], names);

/** That sheet with more. `base` has its fields by attribute name, and its sections as `repeating_<name>`. */
export function extend<Base, More>(
  sheet: SheetDefinition<Base>,
  body: (s: SheetBuilder, base: Base) => More,
): SheetDefinition<More extends object ? Base & More : Base> {
  const { bodies, names } = definitionIn(sheet);
  return definition([...bodies, body], names);
}

function definitionIn(sheet: unknown): Definition {
  if (!(sheet as Partial<Definition> | undefined)?.bodies?.every((body) => typeof body === "function")) {
    throw new Error("Expected a sheet from defineSheet((s) => ...) or extend(sheet, (s, base) => ...).");
  }
  return sheet as Definition;
}

/** A misspelt name says so, where it would otherwise be an undefined that fails somewhere else. */
const baseOf = (parts: Record<string, unknown>): object =>
  new Proxy(parts, {
    get(_, name: string) {
      if (name in parts) return parts[name];
      throw new Error(`The base sheet has no "${name}".`);
    },
  });

export function emptyBlueprint(sheet: unknown): Blueprint {
  const names = new Map(Object.entries(definitionIn(sheet).names));
  // Roll20 would take the likes of `repeating_problem` for a row.
  const ownName = (name: string) => names.get(name) ?? name.replace(/repeating_/i, "repeating-");
  const [notice, rowsToRemove] = [ownState(ownName("notice")), ownState(ownName("rows_to_remove"))];
  const lists = { sections: [], derivations: [], buttons: [], rolls: [], openers: [], layers: [], features: [] };
  return {
    ...lists,
    fields: [notice, rowsToRemove],
    notice,
    rowsToRemove,
    edits: new Map(),
    calls: new Set(),
    returned: {},
    ownName,
  };
}

/** Runs a sheet's functions, which fill the site's blueprint. `use` hears of each feature that they ask for. */
export function declare(sheet: unknown, site: Site, data: unknown, use: (feature: Feature) => void): void {
  const { blueprint, sections } = site;
  for (const { name } of blueprint.fields) site.names.claim("attribute", name);
  const { add, ...calls } = scopeCalls(site);
  const s = {
    ...calls,
    use: (...features: Feature[]) => features.forEach(use),
    said: (text: Text) => ({ source: "said", text }),
    say: { source: "say" },
    onOpen: (access: Access, fn: Acting) => blueprint.openers.push(playOf(site, "opening", undefined, access, fn)),
  };

  definitionIn(sheet).bodies.forEach((body, depth) => {
    const key = depth ? `format_${depth + 1}` : "format";
    const format = ownState(`sheet_${key}`);
    blueprint.layers.push({ key, format: add(format.name, format, format), migrations: [] });
    const given = depth ? baseOf({ ...byName(blueprint.fields), ...sections, ...blueprint.returned }) : data;
    // Authors' types give each field its own type of value and its section, which exist only for the type checker.
    // In here every field is a `Field`, and the same mistakes are caught as the sheet is declared or played.
    Object.assign(blueprint.returned, body(s as unknown as SheetBuilder, given as never));
    const declared = [...everyField(blueprint), ...blueprint.sections, ...blueprint.buttons, ...blueprint.rolls];
    for (const item of declared) item.layer ??= depth;
  });
}
