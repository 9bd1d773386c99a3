// The types that an author sees. `S` is the name of a section, or "" outside rows. `N` only names a field in messages.
import type { Macro } from "./macro.ts";
import type { Mistake, OnlyRead, OnlyWhatWasDeclared, Unchangeable, Unreadable, WrongType } from "./mistakes.ts";
import type { Stash } from "./model.ts";
import type { Changeable, Printable, Readable } from "./readable.ts";
import type { Result } from "./results.ts";
import type { Text } from "./text.ts";

export interface Derived<T, S extends string = "", N = string> extends Printable<S, N> {
  readonly reads: T;
}

export interface Input<T, S extends string = "", N = string> extends Derived<T, S, N>, Changeable<T, S> {
  /** The text as the player typed it. Changing this overwrites a bad number, where changing the field refuses. */
  readonly typed: Changeable<string, S>;
}

export interface NumberInput<S extends string = "", N = string> extends Input<number, S, N> {
  /** The number, or undefined while the field holds a bad one. */
  readonly valid: Changeable<number | undefined, S, number>;
  /** Says what the field must hold, for a refusal. */
  readonly rule: Text;
}

/** Dice as a player types them. An action may change it to text or to a macro. */
export interface Formula<S extends string = ""> extends Derived<Macro, S>, Changeable<Macro, S, Macro | string> {
  readonly typed: Changeable<string, S>;
  /** The dice, or undefined while the field holds something that cannot be rolled. */
  readonly valid: Readable<Macro | undefined, S>;
  readonly rule: Text;
}

/** Holds the id of a row of the section `To`. It reads as "" when that row is gone. */
export interface Link<S extends string, To extends string> extends Input<string, S> {
  /** Fields of the row that it points to. */
  to<U extends Uses<To>>(uses: U): Readable<Values<U> | undefined, S>;
  /** In a row of `To`: the rows that point to it. */
  from<U extends Uses<S>>(uses: U, options?: RowsOptions): RowsOf<U, To>;
}

/** Fields, or lists and records of them. */
export type Uses<S extends string> = Readable<unknown, S | ""> | readonly Uses<S>[] | UsesRecord<S>;
type UsesRecord<S extends string> = { readonly [key: string]: Uses<S> };

type Changes<S extends string> = Changeable<unknown, S | "", unknown> | readonly Changes<S>[] | ChangesRecord<S>;
type ChangesRecord<S extends string> = { readonly [key: string]: Changes<S> };

/** A record of fields to read, and one of fields to change, in which a wrong one is named by its key. */
type Reading<U, S extends string> = object & { readonly [K in keyof U]: Uses<S> | Unreadable<U[K], K, S> };
type Changing<C, S extends string> = object & { readonly [K in keyof C]: Changes<S> | Unchangeable<C[K], K, S> };

/** What a function sees of the fields `U`. */
export type Values<U> = U extends { readonly reads: infer T; readonly scope: unknown }
  ? T
  : { -readonly [K in keyof U]: Values<U[K]> };

/** What an action may return for the fields `U`. Whatever it leaves out stays as it is. */
type NewValues<U> = U extends { readonly takes: infer C; readonly scope: unknown }
  ? C
  : U extends readonly (infer E)[]
    ? readonly (NewValues<E> | undefined)[]
    : { [K in keyof U]?: NewValues<U[K]> | WrongType<K> | undefined };

type IsRecord<U> = U extends Readable<unknown, string> | readonly unknown[] ? false : true;
type RowValues<U> =
  IsRecord<U> extends true ? ("id" extends keyof U ? Values<U> : Values<U> & { id: string }) : Values<U>;

/** A row with an `id` stays, one without is added, and one that is left out goes. `copyOf` starts a row as a twin. */
type NewRow<U> = IsRecord<U> extends true ? NewValues<U> & { id?: string; copyOf?: string } : NewValues<U>;

type RowsOf<U, S extends string> =
  U extends Changes<string> ? Changeable<RowValues<U>[], S, readonly NewRow<U>[]> : Readable<RowValues<U>[], S>;

interface RowsOptions {
  /** In `changes`: the order in which the rows are returned becomes their display order. */
  ordered?: boolean;
}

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
  /** For a boolean that a checkbox shows: what that stores when ticked, if not "1". */
  on?: string;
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

interface ButtonAccess<R, C> extends Access<R, C> {
  /** Takes two clicks that overlap, or come within 400 ms, as one. Buttons that give the same name share that guard. */
  once?: boolean | string;
  /** Whispers a refusal too, for a button that is pressed while the sheet is shut. */
  whispers?: boolean;
}

/** Every new value is optional, so without this a field that is only read, or any other result, would pass for them. */
type Forbidden<R, C> = { [K in Exclude<keyof R | "accepted" | "rolling" | "then", keyof C>]?: OnlyRead<K> };
type Acting<R, C, More extends unknown[]> = NoInfer<
  (values: OnlyWhatWasDeclared<Values<R> & Values<C>>, ...more: More) => Result<NewValues<C> & Forbidden<R, C>>
>;
type Nothing = Record<never, never>;

export interface Press {
  /** Roll20's id of the character, for buttons on cards. */
  characterId: string;
}

/** What else is known of an edit. */
interface Edited {
  /** The name of the field. */
  field: string;
  /** What it held before, as typed. */
  previous: string;
  /** False for a write by a sheet worker or a Mod script. */
  byPlayer: boolean;
}

/** The calls that the sheet and each of its sections share. */
export interface Scope<S extends string> {
  whole<N extends string>(name: N, options?: NumberOptions): NumberInput<S, N>;
  decimal<N extends string>(name: N, options?: NumberOptions): NumberInput<S, N>;
  text<N extends string>(name: N, options?: InputOptions<string> & { multiline?: boolean }): Input<string, S, N>;
  flag<N extends string>(name: N, options?: InputOptions<boolean> & { on?: string }): Input<boolean, S, N>;
  /** Dice that a player types, such as 2d6+1. Blank counts as 0, and so does what cannot be rolled. */
  formula(name: string, options?: InputOptions<string> & { warn?: boolean }): Formula<S>;
  choice<const Id extends string, N extends string = string>(
    name: N,
    ids: readonly Id[],
    options?: InputOptions<NoInfer<Id | WrongType<N>>> & {
      labels?: Partial<Record<NoInfer<Id>, Text>> | ((id: Id) => Text);
    },
  ): Input<Id, S, N>;

  derived<U extends Reading<U, S>, R extends Storable | WrongType<N>, N extends string = string>(
    name: N,
    uses: U,
    fn: (values: OnlyWhatWasDeclared<Values<U>>) => R,
    options?: DerivedOptions,
  ): Derived<Stored<R>, S, N>;
  /** Several fields from one function, which returns their values in the shape of `names`. */
  derivedGroup<N extends Names, U extends Reading<U, S>, R extends Results<N>>(
    names: N,
    uses: U,
    fn: (values: OnlyWhatWasDeclared<Values<U>>) => R,
  ): DerivedFields<N, R, S>;

  action<C extends Changing<C, S>, R extends Reading<R, S> = Nothing>(
    name: string,
    access: ButtonAccess<R, C>,
    fn: Acting<R, C, [press: Press]>,
  ): void;

  roll(
    name: string,
    macro: Macro<S | ""> | Mistake<"a row's field can stand only in that row's rolls">,
    options?: { label?: Text },
  ): void;
  /** A roll that passes through the worker. Its function usually returns `rollThen(...)`. */
  roll<C extends Changing<C, S>, R extends Reading<R, S> = Nothing>(
    name: string,
    access: ButtonAccess<R, C>,
    fn: Acting<R, C, [press: Press]>,
  ): void;

  /** Acts when a player edits the field, or any of a list. The function also gets what was typed. */
  onEdit<C extends Changing<C, S>, R extends Reading<R, S> = Nothing>(
    field: Printable<S> | readonly Printable<S>[],
    access: Access<R, C>,
    fn: Acting<R, C, [typed: string, edit: Edited]>,
  ): void;

  /** Acts when a total gets a new value, in the same write. It changes fields beside the total, and cannot roll or post. */
  onChange<T, C extends Changing<C, S>, R extends Reading<R, S> = Nothing>(
    total: Derived<T, S>,
    access: Access<R, C>,
    fn: Acting<R, C, [previous: T]>,
  ): void;
  /** Keeps a total in an input, until a player types something else into it. Blanking it gives it back to the total. */
  suggest<T extends number | string>(input: Input<T, S>, total: Derived<NoInfer<T>, S>): void;
}

interface Rows<S extends string> {
  /** These fields of every row, in display order. With a record of fields, each row also has its `id`. */
  all<U extends Uses<S> | Mistake<`all(...) takes only fields of ${S}, or from outside rows`>>(
    uses: U,
    options?: RowsOptions,
  ): RowsOf<U, "">;
}

export interface Section<S extends string> extends Scope<S>, Rows<S> {
  readonly name: S;
  /** The rows in which a box is ticked or a link is set. An edit to any other row then reads no other row. */
  where(field: Derived<boolean, S> | Link<S, string>): Rows<S>;
  /** For an action that adds rows, and need not read those that are there. */
  added<U extends Changing<U, S>>(fields: U): Changeable<never[], "", readonly NewRow<U>[]>;
  link<To extends string>(name: string, to: { readonly name: To }, options?: { label?: Text }): Link<S, To>;
  /** How many rows there are. */
  readonly count: Readable<number>;
  /** The row's own id. */
  readonly id: Readable<string, S>;
  /** An action in a row removes that row by returning `true` for this. */
  readonly removed: Changeable<boolean, S>;
  /** Acts when any field of a row is edited, even one that is not declared. */
  onRowEdit<C extends Changing<C, S>, R extends Reading<R, S> = Nothing>(
    access: Access<R, C>,
    fn: Acting<R, C, [typed: string, edit: Edited]>,
  ): void;
  /** Acts when a player or another script deletes a row. It reads the row's last values, and the links still point to it. */
  onRemove<C extends Changing<C, S>, R extends Reading<R, S> = Nothing>(
    access: Access<R, C>,
    fn: Acting<R, C, []>,
  ): void;
  /** What notices call a row. By default, its field `name`. */
  title<U extends Reading<U, S>>(uses: U, fn: (values: OnlyWhatWasDeclared<Values<U>>) => Text): void;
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

export interface Feature {
  readonly name: string;
}

export interface SheetBuilder extends Scope<""> {
  section<const S extends string>(name: S, options?: { label?: Text }): Section<S>;
  use(...features: Feature[]): void;
  /** A text in the player's language, for a function that compares it with what was typed. */
  said(text: Text): Readable<string>;
  /** The same for texts that a function works out. */
  readonly say: Readable<(text: Text) => string>;
  /** A damaged payload is refused before the function runs. Its values are still a player's text: check them. */
  cardAction<C extends Changing<C, "">, R extends Reading<R, ""> = Nothing>(
    name: string,
    access: Omit<ButtonAccess<R, C>, "whispers">,
    fn: Acting<R, C, [press: Press & { payload: Payload }]>,
  ): CardAction;
  onDrop<C extends Changing<C, "">, R extends Reading<R, ""> = Nothing>(
    access: Access<R, C>,
    fn: Acting<R, C, [page: DroppedPage]>,
  ): void;
  /** Acts whenever the sheet opens, before derived values are repaired. */
  onOpen<C extends Changing<C, "">, R extends Reading<R, ""> = Nothing>(
    access: Access<R, C>,
    fn: Acting<R, C, [opening: Press]>,
  ): void;
  /** Leads to the next format. `retired` names what it reads that the sheet has dropped. Never edit a released one. */
  migration(migrate: (stash: Stash) => void, options?: { retired?: readonly string[] }): void;
}

export interface SheetOptions {
  /** Other names for the engine's own fields and buttons, where a sheet uses one already: `{ notice: "status" }`. */
  names?: Record<string, string>;
}

export interface SheetDefinition<Base = unknown> {
  /** What an extension gets. */
  readonly base: Base;
}
