// The shapes that the transaction, the derivations and the actions share.
import type { Game } from "../rules/game.ts";
import type { Message, Outcome, Text } from "../rules/outcome.ts";
import type { Character, Row } from "./character.ts";
import type { Field } from "./field.ts";
import type { Migration } from "./saved/migrations.ts";
import type { Section, Table } from "./table.ts";
import type { Say } from "./words.ts";

export interface Sheet {
  game: Game;
  table: Table;
  say: Say;
  migrations: Migration[];
}

interface Dependencies {
  /** The fields that it reads. A change to one of them runs it. */
  from: Field[];
  /** Fields that it doesn't read, but whose change runs it. */
  watches?: Field[];
  gives: Field[];
}

/** A pure function from some fields to others. One that names a row's field sees every row of that section. */
export interface SheetDerivation extends Dependencies {
  section?: undefined;
  derive(character: Character): void;
}

/** A derivation within one row, which needs no other. */
export interface RowDerivation extends Dependencies {
  section: Section;
  deriveRow(row: Row): void;
}

export type Derivation = SheetDerivation | RowDerivation;

/** What an action must have read before its move. */
export interface Needs {
  reads?: Field[];
  /** The fields that it may change, from which the derivations to run follow. */
  changes: Field[];
  /** The sections in which it may change any row, and not only its own or a new one. */
  everyRow?: Section[];
  /** Whether its rows matter to no other row, so that derivations over whole sections can be skipped. */
  alone?: boolean;
}

/** What an accepted move has to say. */
export interface Report {
  notice?: Text;
  /** Makes the move a step that undo can take back, under this name. */
  step?: Message;
}

export interface RowEvent {
  section: Section;
  /** As the event spelled it. */
  id: string;
  /** Whether a button was pressed, which can happen in a row that is not stored yet. */
  pressed?: boolean;
  /** The last values of a row that was deleted, by lower-case attribute name. */
  deleted?: Map<string, string>;
}

export interface Action extends Needs {
  row?: RowEvent;
  /** Asks, on seeing the first read, for a second and wider one. */
  widen?(character: Character, row: Row): Needs | undefined;
  /** `row` is the event's own, where it has one. */
  move?(character: Character, row: Row): Outcome<Report>;
}

export interface Button {
  name: string;
  section?: Section;
  action: Action;
}
