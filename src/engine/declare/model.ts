// What declaring a sheet leaves behind: plain data, which the worker runs and the build draws.
import type { Draft, DraftRow } from "../run/draft.ts";
import type { Macro } from "./macro.ts";
import type { Refusal, Report, Rolls } from "./results.ts";
import type { Text } from "./text.ts";
import type { Stash } from "./types.ts";

/**
 * - `input`: the character's own data, which export saves and undo restores.
 * - `state`: stored, but no part of the character, such as the open tab.
 * - `derived`: a function of other fields.
 * - `retired`: read only by a migration.
 * - `roll20`: an attribute that Roll20 itself keeps.
 */
export type Role = "input" | "state" | "derived" | "retired" | "roll20";

export type Kind = "whole" | "decimal" | "text" | "flag" | "choice" | "link" | "macro";

export interface Option {
  value: string;
  label: Text;
}

interface Declared {
  /** The place in `layers` of the sheet or extension that declared it. Missing for what a feature adds. */
  layer?: number;
}

export interface Field extends Declared {
  source: "field";
  name: string;
  section: List | undefined;
  role: Role;
  readonly kind: Kind;
  label: Text;
  /** What it holds until something is stored. */
  readonly initial: unknown;
  /** What stored text counts as. */
  decode(raw: string): unknown;
  /** Whether stored text is what it counts as. */
  isValid(raw: string): boolean;
  /** For a number: says what it must be. */
  rule?: Text;
  /** Makes the control a select. */
  options?: Option[] | undefined;
  /** For a link: the section that it points into. */
  target?: List;
  /** The derived field that makes it safe in a roll's macro. */
  inChat?: Field;
  /** The key of a dropped compendium page that fills it. */
  accepts?: string | undefined;
  /** Whether it is stored even while it holds the HTML's default. */
  stored?: boolean | undefined;
  /** Whether Undo goes ahead without asking when it was edited since. */
  fleeting?: boolean | undefined;
  /** Whether the engine made it, and no author. */
  internal?: boolean;
  multiline?: boolean | undefined;
}

/** The fields of the sheet, or of a row. */
export interface FieldSet {
  fields: Field[];
}

/** A repeating section. */
export interface List extends FieldSet, Declared {
  name: string;
  label: Text;
  /** Roll20's list of the rows that a player has dragged into place. */
  order: Field;
  /** Our list of every row. Roll20 never says where a deleted row stood, and undo needs to know. */
  roster: Field;
  /** What a notice calls a row. */
  title?: { uses: Shape; fn(values: unknown): Text };
  /** Starts the name of a row's button, in a call from chat. */
  call?: Field;
  /** Whether only a migration knows it. */
  retired?: boolean;
}

export type Source =
  | Field
  | { source: "typed" | "valid"; field: Field }
  | { source: "rows"; section: List; shape: Shape; where?: Field | undefined; linkedHere?: boolean }
  | { source: "added"; section: List; shape: Shape }
  | { source: "target"; link: Field; shape: Shape }
  | { source: "said"; text: Text }
  | { source: "count" | "removed" | "id"; section: List };

/** What a function reads or changes. It sees values in the same shape. */
export type Shape = Source | readonly Shape[] | { readonly [key: string]: Shape };

/** Fields that are read in every row of a section. */
export interface Span {
  section: List;
  fields: Set<Field>;
  /** Only rows in which this is set count. */
  where?: Field | undefined;
  /** Whether the section is read only when a link points into it. */
  lazy?: boolean;
}

export interface Reach {
  /** Fields outside rows, and those of the function's own row. */
  near: Set<Field>;
  spans: Span[];
}

export interface Derivation extends Reach {
  section: List | undefined;
  uses: Shape;
  gives: Field[];
  /** Returns a value for each of `gives`. */
  compute(values: unknown): unknown[];
}

/** What a move must have read. */
export interface Needs extends Reach {
  /** The fields that it may change: outside rows or in its own row, and in any row. */
  changes: Set<Field>;
  changesEverywhere: Set<Field>;
  /** The sections in which it may add, remove or move rows, and those in which it may remove any. */
  reshapes: Set<List>;
  shrinks: Set<List>;
}

/** What an event brings to its move. */
export interface Occasion {
  characterId: string;
  /** A card button's payload, or what an edit typed. */
  text?: string | undefined;
  /** The results of the rolls that the move has asked for so far. */
  rolled: Rolls[];
}

export interface Done extends Report {
  /** Makes the step restore every input outside rows, changed or not. */
  whole?: boolean;
  keepsNotice?: boolean;
}

/** `reopen` asks for the repairs of an opening, and then whispers its text to the player. */
export type Verdict = Refusal | { roll: Macro } | { reopen: Text } | Done;

/** The pure middle of a transaction. */
export interface Move {
  needs: Needs;
  /** Fields to blank, whatever the verdict. */
  clears?: Field[];
  /** Asks, on seeing the first read, for a second and wider one. */
  widen?(draft: Draft): Needs | undefined;
  run(draft: Draft, row: DraftRow | undefined, occasion: Occasion): Verdict;
}

/** An author's function, with what it reads and changes. */
export interface Play {
  reads: Shape;
  changes: Shape;
  /** What to call it in an error. */
  title: string;
  step: Text | false;
  /** Fields to blank, whatever the function says. */
  clears?: Field[];
  fn(values: unknown, occasion: Occasion): unknown;
}

export interface Button extends Declared {
  /** Without `act_`. */
  name: string;
  section: List | undefined;
  label: Text;
  play: Play | Move;
  /** Whether only chat calls it. */
  hidden?: boolean;
  /** The section whose blank row it plays in, for rows that are not stored yet. */
  blankRowOf?: List;
}

export interface Roll extends Declared {
  /** Without `roll_`. */
  name: string;
  section: List | undefined;
  label: Text;
  macro: Macro<string>;
}

/** A sheet and each of its extensions number their own formats. */
export interface Layer {
  /** The attribute and the export's key that hold the number. */
  format: Field;
  key: string;
  migrations: ((stash: Stash) => void)[];
}

/** A value that stops being true when the character moves on. */
export interface Fading {
  field: Field;
  /** `inputs` says whether the character's own data changed. */
  next(raw: string, inputs: boolean): string;
}

export interface Blueprint extends FieldSet {
  sections: List[];
  /** Each comes after those whose results it reads, since it can name only fields that exist. */
  derivations: Derivation[];
  buttons: Button[];
  rolls: Roll[];
  /** Edits that act. */
  edits: Map<Field, Play>;
  openers: Play[];
  layers: Layer[];
  fadings: Fading[];
  notice: Field;
  /** The rows that a write has logically removed, and Roll20 may still hold. */
  doomed: Field;
  /** Undo's part in every step. */
  recorder?: {
    fields: Field[];
    record(draft: Draft, name: Text, whole: boolean): void;
    hasDeletion(draft: Draft, row: DraftRow): boolean;
  };
  /** What the declaring functions returned. */
  returned: Record<string, unknown>;
  /** The names of the features in use. */
  features: string[];
}

export const inputsOf = ({ fields }: FieldSet): Field[] => fields.filter(({ role }) => role === "input");

/** The links that point into a section. */
export const linksTo = (target: List, { sections }: Blueprint): Field[] =>
  sections.flatMap(({ fields }) => fields.filter((field) => field.target === target));
