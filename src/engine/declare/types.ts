// The types that an author sees. `S` is the name of a section, or "" outside rows.
import type { Macro } from "./macro.ts";
import type { Result } from "./results.ts";
import type { Text } from "./text.ts";

/** Something that a function can read as a `T`. */
export interface Readable<T, S extends string = ""> {
  readonly reads: T;
  readonly scope: S;
}

/** Something that an action can also change, to a `C`. */
export interface Changeable<T, S extends string = "", C = T> extends Readable<T, S> {
  readonly takes: C;
}

/** A field, which a roll's macro can name. */
export interface Printable<S extends string = ""> extends Readable<unknown, S> {
  readonly name: string;
  readonly label: Text;
}

export interface Derived<T, S extends string = ""> extends Printable<S> {
  readonly reads: T;
}

export interface Input<T, S extends string = ""> extends Derived<T, S>, Changeable<T, S> {
  /** The text as the player typed it. Changing this overwrites a bad number, where changing the field refuses. */
  readonly typed: Changeable<string, S>;
}

export interface NumberInput<S extends string = ""> extends Input<number, S> {
  /** The number, or undefined while the field holds a bad one. */
  readonly valid: Changeable<number | undefined, S, number>;
  /** Says what the field must hold, for a refusal. */
  readonly rule: Text;
}

/** Holds the id of a row of the section `To`. It reads as "" when that row is gone. */
export interface Link<S extends string, To extends string> extends Input<string, S> {
  /** Fields of the row that it points to. */
  to<U extends Uses<To>>(uses: U): Readable<Values<U> | undefined, S>;
  /** In a row of `To`: the rows that point to it. */
  from<U extends Uses<S>>(uses: U): RowsOf<U, To>;
}

/** Fields, or lists and records of them. */
export type Uses<S extends string> = Readable<unknown, S | ""> | readonly Uses<S>[] | UsesRecord<S>;
type UsesRecord<S extends string> = { readonly [key: string]: Uses<S> };

type Changes<S extends string> = Changeable<unknown, S | "", unknown> | readonly Changes<S>[] | ChangesRecord<S>;
type ChangesRecord<S extends string> = { readonly [key: string]: Changes<S> };

/** What a function sees of the fields `U`. */
export type Values<U> = U extends { readonly reads: infer T; readonly scope: unknown }
  ? T
  : { -readonly [K in keyof U]: Values<U[K]> };

/** What an action may return for the fields `U`. Whatever it leaves out stays as it is. */
type NewValues<U> = U extends { readonly takes: infer C; readonly scope: unknown }
  ? C
  : U extends readonly (infer E)[]
    ? readonly (NewValues<E> | undefined)[]
    : { [K in keyof U]?: NewValues<U[K]> | undefined };

type IsRecord<U> = U extends Readable<unknown, string> | readonly unknown[] ? false : true;
type RowValues<U> = IsRecord<U> extends true ? Values<U> & { id: string } : Values<U>;

/** A row with an `id` stays, one without is added, and one that is left out goes. `copyOf` starts a row as a twin. */
type NewRow<U> = IsRecord<U> extends true ? NewValues<U> & { id?: string; copyOf?: string } : NewValues<U>;

type RowsOf<U, S extends string> =
  U extends Changes<string> ? Changeable<RowValues<U>[], S, readonly NewRow<U>[]> : Readable<RowValues<U>[], S>;

interface FieldOptions {
  /** By default the word `field-<name>`, or else the name itself. */
  label?: Text;
  /** Stores it even while it holds its default, as token bars and other characters' macros need. */
  stored?: boolean;
}

interface InputOptions<T> extends FieldOptions {
  initial?: T;
  /** Keeps it out of undo and export, like the open tab. */
  state?: boolean;
  /** Lets Undo go ahead without asking when it was edited since, like a box that selects a row. */
  fleeting?: boolean;
}

interface NumberOptions extends InputOptions<number | ""> {
  min?: number;
  max?: number;
  /** Makes the control a select. Its values set the range, and it starts at 0 or else the first. */
  options?: readonly { value: number; label: Text }[];
  /** `false` leaves out `<name>_problem`, the message beside a bad number. */
  warn?: boolean;
}

interface DerivedOptions extends FieldOptions {
  /** Makes the control a select, for an edit that acts. */
  options?: readonly { value: string; label: Text }[];
}

type Names = string | readonly Names[] | { readonly [key: string]: Names };
type Storable = Text | boolean | Macro;
type Results<N> = Names extends N ? unknown : N extends string ? Storable : { readonly [K in keyof N]: Results<N[K]> };

/** A derived field is always a number, always a boolean, always a macro, or always text. */
type Stored<R> = [R] extends [number]
  ? number
  : [R] extends [boolean]
    ? boolean
    : [R] extends [Macro]
      ? Macro
      : [R] extends [string]
        ? R
        : string;

type DerivedFields<N, R, S extends string> = Names extends N
  ? never
  : N extends string
    ? Derived<Stored<R>, S>
    : N extends readonly (infer E)[]
      ? DerivedFields<E, R extends readonly (infer V)[] ? V : never, S>[]
      : { [K in keyof N]: DerivedFields<N[K], R[K & keyof R], S> };

interface Access<R, C> {
  reads?: R;
  changes: C;
  /** By default the word `action-<name>`, or else the name itself. Undo calls the step so too. */
  label?: Text;
}

/** Every new value is optional, so without this a field that is only read, or any other result, would pass for them. */
type Forbidden<R, C> = { [K in Exclude<keyof R | "accepted" | "rolling" | "then", keyof C>]?: never };
type Acting<R, C, More> = NoInfer<
  (values: Values<R> & Values<C>, more: More) => Result<NewValues<C> & Forbidden<R, C>>
>;
type Nothing = Record<never, never>;

export interface Press {
  /** Roll20's id of the character, for buttons on cards. */
  characterId: string;
}

/** The calls that the sheet and each of its sections share. */
interface Scope<S extends string> {
  whole(name: string, options?: NumberOptions): NumberInput<S>;
  decimal(name: string, options?: NumberOptions): NumberInput<S>;
  text(name: string, options?: InputOptions<string> & { multiline?: boolean }): Input<string, S>;
  flag(name: string, options?: InputOptions<boolean>): Input<boolean, S>;
  choice<const Id extends string>(
    name: string,
    ids: readonly Id[],
    options?: InputOptions<NoInfer<Id>> & { labels?: Partial<Record<NoInfer<Id>, Text>> | ((id: Id) => Text) },
  ): Input<Id, S>;

  derived<U extends UsesRecord<S>, R extends Storable>(
    name: string,
    uses: U,
    fn: (values: Values<U>) => R,
    options?: DerivedOptions,
  ): Derived<Stored<R>, S>;
  /** Several fields from one function, which returns their values in the shape of `names`. */
  derivedGroup<N extends Names, U extends UsesRecord<S>, R extends Results<N>>(
    names: N,
    uses: U,
    fn: (values: Values<U>) => R,
  ): DerivedFields<N, R, S>;

  action<C extends ChangesRecord<S>, R extends UsesRecord<S> = Nothing>(
    name: string,
    access: Access<R, C>,
    fn: Acting<R, C, Press>,
  ): void;

  roll(name: string, macro: Macro<S | "">, options?: { label?: Text }): void;
  /** A roll that passes through the worker. Its function usually returns `rollThen(...)`. */
  roll<C extends ChangesRecord<S>, R extends UsesRecord<S> = Nothing>(
    name: string,
    access: Access<R, C>,
    fn: Acting<R, C, Press>,
  ): void;

  /** Acts when a player edits the field. The function also gets what was typed. */
  onEdit<C extends ChangesRecord<S>, R extends UsesRecord<S> = Nothing>(
    field: Printable<S>,
    access: Access<R, C>,
    fn: Acting<R, C, string>,
  ): void;
}

interface Rows<S extends string> {
  /** These fields of every row, in display order. With a record of fields, each row also has its `id`. */
  all<U extends Uses<S>>(uses: U): RowsOf<U, "">;
}

export interface Section<S extends string> extends Scope<S>, Rows<S> {
  readonly name: S;
  /** The rows in which a box is ticked or a link is set. An edit to any other row then reads no other row. */
  where(field: Derived<boolean, S> | Link<S, string>): Rows<S>;
  /** For an action that adds rows, and need not read those that are there. */
  added<U extends ChangesRecord<S>>(fields: U): Changeable<never[], "", readonly NewRow<U>[]>;
  link<To extends string>(name: string, to: { readonly name: To }, options?: { label?: Text }): Link<S, To>;
  /** How many rows there are. */
  readonly count: Readable<number>;
  /** The row's own id. */
  readonly id: Readable<string, S>;
  /** An action in a row removes that row by returning `true` for this. */
  readonly removed: Changeable<boolean, S>;
  /** What notices call a row. By default, its field `name`. */
  title<U extends UsesRecord<S>>(uses: U, fn: (values: Values<U>) => Text): void;
}

export type Payload = readonly (string | number)[];

/** An action that buttons on chat cards call. */
export interface CardAction {
  /** The button. It acts on the character with that id, or else on the one whose token is selected. */
  button(label: Text, payload: Payload, characterId?: string): Macro;
  /** A payload that depends on the dice, as a computed value for a button that the roll template draws. */
  payload(values: Payload): Macro;
}

/** A compendium page that was dropped on the sheet. */
export interface DroppedPage {
  name: string;
  content: string;
  data: Record<string, string | undefined>;
}

/** A character's inputs as typed, by attribute name, for a migration to change in place. */
export interface Stash {
  values: Record<string, string | undefined>;
  /** The rows of each section, by its name. */
  rows(section: string): Record<string, string | undefined>[];
}

export interface Feature {
  readonly name: string;
}

export interface SheetBuilder extends Scope<""> {
  section<const S extends string>(name: S, options?: { label?: Text }): Section<S>;
  use(...features: Feature[]): void;
  /** A text in the player's language, for a function that compares it with what was typed. */
  said(text: Text): Readable<string>;
  /** A damaged payload is refused before the function runs. Its values are still a player's text: check them. */
  cardAction<C extends ChangesRecord<"">, R extends UsesRecord<""> = Nothing>(
    name: string,
    access: Access<R, C>,
    fn: Acting<R, C, Press & { payload: Payload }>,
  ): CardAction;
  onDrop<C extends ChangesRecord<"">, R extends UsesRecord<""> = Nothing>(
    access: Access<R, C>,
    fn: Acting<R, C, DroppedPage>,
  ): void;
  /** Acts whenever the sheet opens, before derived values are repaired. */
  onOpen<C extends ChangesRecord<"">, R extends UsesRecord<""> = Nothing>(
    access: Access<R, C>,
    fn: Acting<R, C, Press>,
  ): void;
  /** Leads to the next format. `retired` names what it reads that the sheet has dropped. Never edit a released one. */
  migration(migrate: (stash: Stash) => void, options?: { retired?: readonly string[] }): void;
}

export interface SheetDefinition<Base = unknown> {
  /** What an extension gets. */
  readonly base: Base;
}
