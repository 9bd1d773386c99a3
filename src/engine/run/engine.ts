// Puts a sheet together: its declarations, and then the features that plug into the transaction through these hooks.
import { declare, emptyBlueprint } from "../declare/define.ts";
import type { Site } from "../declare/fields.ts";
import type { Button, Field, Layer, List } from "../declare/model.ts";
import { type NameClash, Names } from "../declare/names.ts";
import type { Say } from "../declare/text.ts";
import type { Feature } from "../declare/types.ts";
import type { Character } from "./character.ts";
import type { Draft, EventRow, Snapshot } from "./draft/draft.ts";
import type { Edit, Move, Outcome } from "./moves/move.ts";
import type { EventInfo } from "./roll20.ts";

/** A pasted export, with the format that each layer's part of it is in. */
export interface Export {
  values: Record<string, unknown>;
  lists: Map<string, Record<string, unknown>[]>;
  formats: Map<Layer, number>;
}

export interface Hooks {
  /** The moves of a feature's own buttons. `payload` is what a button on a card carries. */
  clicks: Map<Button, (character: Character, payload: string | undefined) => Move>;
  /** Hears the edits to a feature's own fields. */
  edits: Map<Field, (character: Character, edit: Edit, info: EventInfo) => void>;
  /** Hears that a row is gone, whoever removed it. */
  removal?(character: Character, row: EventRow, info: EventInfo): void;
  /** Runs on what was read, before anything else does. */
  prepare?(draft: Draft): void;
  /** Changes an export of an older format in place, before it is imported. */
  prepareExport?(saved: Export): void;
  /** Keeps in `fields` what each move did, from `start` on. */
  history?: {
    fields: Field[];
    record(draft: Draft, start: Snapshot, outcome: Outcome): void;
    /** Hears what a row held that a move of ours has removed. */
    onRemoved(row: EventRow): Move | undefined;
  };
  /** A field that holds "current" until the character's inputs next change, and then "old". */
  age?: Field;
  /** Whether a write raises no events, given the edits that it follows. By default none does. */
  isSilent?(edits: Edit[]): boolean;
}

export interface Engine extends Site {
  hooks: Hooks;
  /** The values that the default settings of `sheet.json` may give a new character, by lower-case attribute name. */
  settings: Record<string, string[]>;
  /** Has a feature installed once everything is declared. */
  use(feature: Installable): void;
}

export interface Installable extends Feature {
  install(engine: Engine): void;
}

/** Calls on `s` or on a section that bring their own code, so that a script can leave out those that it never makes. */
export type FeatureCalls = Record<string, (engine: Engine, section: List | undefined, ...given: never[]) => unknown>;

export interface Options {
  data?: unknown;
  say: Say;
  settings?: Engine["settings"] | undefined;
  here?(): Error | undefined;
  onClash?(clash: NameClash): void;
}

function throwIt(error: Error): never {
  throw error;
}

export function assemble(sheet: unknown, calls: FeatureCalls, options: Options): Engine {
  const { data, say, settings = {}, here = () => undefined, onClash = throwIt } = options;
  const blueprint = emptyBlueprint(sheet);
  const features = new Map<string, Installable>();
  const bound = (section: List | undefined) =>
    Object.entries(calls).map(([name, call]) => [
      name,
      (...given: never[]) => {
        blueprint.calls.add(name);
        return call(engine, section, ...given);
      },
    ]);
  const engine: Engine = {
    blueprint,
    names: new Names(onClash),
    sections: {},
    say,
    here,
    settings,
    hooks: { clicks: new Map(), edits: new Map() },
    featureCalls: (section) => Object.fromEntries(bound(section)),
    use(feature) {
      if (!feature?.install) throw new Error("use() takes features, as in s.use(undo(), transfer()).");
      features.set(feature.name, features.get(feature.name) ?? feature);
    },
  };
  declare(sheet, engine, data, (feature) => engine.use(feature as Installable));
  for (const feature of features.values()) feature.install(engine);
  blueprint.features = [...features.keys()];
  return engine;
}
