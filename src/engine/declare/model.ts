// What declaring a sheet leaves behind: the blueprint, which the worker runs and the build draws.
import type { Text } from "./text.ts";

/**
 * - `input`: the character's own data, which export saves and undo restores.
 * - `state`: stored, but no part of the character, such as the open tab.
 * - `derived`: a function of other fields.
 * - `retired`: read only by a migration.
 * - `roll20`: an attribute that Roll20 itself keeps.
 */
export type Role = "input" | "state" | "derived" | "retired" | "roll20";

export type Kind = "whole" | "decimal" | "text" | "flag" | "choice" | "link" | "macro" | "formula";

export interface Option {
  value: string;
  label: Text;
}

interface Declared {
  /** The place in `layers` of the sheet or extension that declared it. Missing for what a feature adds. */
  layer?: number;
  /** For a field or a roll: its stack leads to the author's line. */
  declaredAt?: Error | undefined;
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
  /** For a number or a formula: says what it must be. */
  rule?: Text;
  range?: { min: number; max: number };
  /** Makes the control a select. */
  options?: Option[] | undefined;
  /** For a flag: what it stores when ticked, if not "1". */
  on?: string | undefined;
  /** For a link: the section that it points into. */
  target?: List;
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
  /** What acts when any field of a row is edited, and when a row is deleted. */
  onRowEdit: Play[];
  onRemove: Play[];
  /** Whether only a migration knows it. */
  retired?: boolean;
}

export interface Rows {
  source: "rows";
  section: List;
  shape: Shape;
  where?: Field | undefined;
  /** Whether only the rows count whose link `where` points to the function's own row. */
  linkedHere?: boolean;
  /** Whether the order in which an action returns them is their display order. */
  ordered?: boolean | undefined;
}

export type Source =
  | Field
  | Rows
  | { source: "typed" | "valid"; field: Field }
  | { source: "added"; section: List; shape: Shape }
  | { source: "target"; link: Field; shape: Shape }
  | { source: "said"; text: Text }
  | { source: "say" | "character" }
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

/** What a move reads and may change. */
export interface Needs extends Reach {
  /** The fields that it may change: outside rows or in its own row, and in any row. */
  changes: Set<Field>;
  changesEverywhere: Set<Field>;
  /** The sections in which it may add, remove or move rows, and those in which it may remove any. */
  reshapes: Set<List>;
  shrinks: Set<List>;
}

/** One of an author's functions, as errors and the offline page name it. */
export interface Titled {
  title: string;
  /** Its stack leads to the author's line. */
  declaredAt?: Error | undefined;
}

export interface Derivation extends Reach, Titled {
  section: List | undefined;
  uses: Shape;
  gives: Field[];
  /** Returns a value for each of `gives`. */
  compute(values: unknown): unknown[];
}

/** An author's function that acts, with what it reads and changes. */
export interface Play extends Titled {
  reads: Shape;
  changes: Shape;
  step: Text | false;
  /** `more` is what the event brings. */
  fn(values: unknown, ...more: unknown[]): unknown;
}

export interface Button extends Declared {
  /** Without `act_`. */
  name: string;
  section: List | undefined;
  label: Text;
  /** Missing if a feature gives the button its move. */
  play?: Play;
  /** Whether only chat calls it. */
  hidden?: boolean;
  /** Whether a double click counts once. Buttons that give the same text here count as one button. */
  once?: boolean | string | undefined;
  /** Whether a refusal goes to chat too. */
  whispers?: boolean | undefined;
}

export interface Roll extends Declared {
  /** Without `roll_`. */
  name: string;
  section: List | undefined;
  label: Text;
  /** Gives the button's macro. `text` makes words safe in chat. */
  write(text: (words: Text) => string): string;
}

/** A character's inputs as typed, by attribute name, for a migration to change in place. */
export interface Stash {
  values: Record<string, string | undefined>;
  /** The rows of each section, by its name. */
  rows(section: string): Record<string, string | undefined>[];
}

/** A sheet and each of its extensions number their own formats. */
export interface Layer {
  /** The attribute and the export's key that hold the number. */
  format: Field;
  key: string;
  /** Each leads to the next format. */
  migrations: ((stash: Stash) => void)[];
}

export interface Blueprint extends FieldSet {
  sections: List[];
  /** Each comes after those whose results it reads, since it can name only fields that exist. */
  derivations: Derivation[];
  buttons: Button[];
  rolls: Roll[];
  /** What acts when a field is edited, and when the sheet opens. */
  edits: Map<Field, Play[]>;
  openers: Play[];
  layers: Layer[];
  notice: Field;
  /** Lists the rows that a write has done away with, and that Roll20 may still hold. */
  rowsToRemove: Field;
  /** What the declaring functions returned. */
  returned: Record<string, unknown>;
  /** The names of the features in use. */
  features: string[];
  /** The calls that the sheet makes, of those that bring their own code. */
  calls: Set<string>;
  /** What this sheet calls one of the engine's own fields or buttons. */
  ownName(name: string): string;
}

export const inputsOf = ({ fields }: FieldSet): Field[] => fields.filter(({ role }) => role === "input");

export const everyField = ({ fields, sections }: Blueprint): Field[] => [
  ...fields,
  ...sections.flatMap((section) => section.fields),
];

/** The links that point into a section. */
export const linksTo = (target: List, blueprint: Blueprint): Field[] =>
  everyField(blueprint).filter((field) => field.target === target);
