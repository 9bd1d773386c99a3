// The public types. They must compile without the DOM lib, and without the types of Node or jsdom.

import type { RollErrorCause } from "../roll20/dice/roll-error.ts";
import type { ChatMessage, Query } from "./chat/types.ts";
import type { Quirks } from "./quirks.ts";

export type Value = string | number | boolean;
export type Attrs = Record<string, Value>;

export interface Call {
  name: string;
  /** The arguments, without callbacks. */
  args: unknown[];
}

export type ErrorKind = "load" | "throw" | "rejection" | "no-character" | "runaway" | "roll";

export interface SheetError {
  /** Ends with the line, if that is known. */
  message: string;
  kind: ErrorKind;
  /** The line in the sheet's HTML. */
  line: number | undefined;
  column?: number | undefined;
  /** What stopped a runaway: one of the `limits`, or the memory. An endless loop reaches `"milliseconds"`. */
  limit?: keyof Limits | "memory" | undefined;
  /** Why a roll failed. */
  fault?: RollErrorCause | undefined;
}

export interface LogEntry {
  level: "log" | "warn" | "error";
  text: string;
}

export interface TurnOrderEntry {
  name: string;
  total: number;
}

export interface Limits {
  /** How long one handler or callback may run without returning. */
  milliseconds: number;
  /** How many calls the worker may make before it is quiet. */
  calls: number;
  /** How long a chain of events and callbacks may grow. */
  depth: number;
}

export interface EventInfo {
  sourceAttribute: string | undefined;
  sourceType: string | undefined;
  triggerName: string;
  previousValue?: Value | undefined;
  newValue?: Value | undefined;
  removedInfo?: Attrs | undefined;
  htmlAttributes?: Record<string, string> | undefined;
  originalRollId?: string | undefined;
}

export interface CompendiumPage {
  name: string;
  content?: string | undefined;
  /** The page's attributes, such as `Category`. */
  data?: Record<string, unknown> | undefined;
  id?: string | number | undefined;
  expansion?: string | number | undefined;
}

export interface HostOptions {
  /** The character's stored attributes. */
  attrs?: Attrs | undefined;
  translation?: Record<string, string> | undefined;
  /** The parsed `sheet.json`. Its default settings reach a character with no `attrs` but a name. */
  manifest?: object | undefined;
  /** The pages that `getCompendiumPage` and `getCompendiumQuery` find. */
  compendium?: CompendiumPage[] | undefined;
  /** What `getTranslationLanguage` returns. Default `"en"`. */
  language?: string | undefined;
  /** Seeds the dice, row ids and the worker's `Math.random`. Default 1. */
  seed?: number | undefined;
  /** Faces that come up before any random ones. */
  dice?: number[] | undefined;
  /** Answers to queries, by prompt. `null` cancels; a query with no answer takes its default. */
  answers?: Record<string, string | number | null> | undefined;
  /** The game's macros, for `#name`. */
  macros?: Record<string, string> | undefined;
  /** The players' names. If they are given, a whisper to anyone but them, a character or the GM is an error. */
  players?: string[] | undefined;
  /** Whether a rollable table, which only a game has, rolls as a die whose size follows from its name. Default false. */
  standInTables?: boolean | undefined;
  /** Whether the character's token is selected, as `&{tracker}` needs. Default true. */
  tokenSelected?: boolean | undefined;
  /** Where the virtual clock starts, in milliseconds since 1970. */
  now?: number | undefined;
  /** An action also waits for timers due within this many virtual milliseconds. Default 1000. */
  timerWait?: number | undefined;
  quirks?: Partial<Quirks> | undefined;
  limits?: Partial<Limits> | undefined;
  /** Whether an error rejects the action. Default true. */
  strict?: boolean | undefined;
  /** Errors that are recorded, but reject nothing. */
  allowErrors?: RegExp[] | undefined;
}

export interface SheetOptions extends HostOptions {
  /** The text of the built sheet. */
  html: string;
  /** Whether `document` is sanitized the legacy way, with `sheet-` before every class. By default, as `manifest` says. */
  legacy?: boolean | undefined;
}

export interface MockOptions extends HostOptions {
  /** A sheet whose names, defaults and templates to use. Its own worker is not run. */
  html?: string | undefined;
  /** What the HTML would supply. A row's field is named `repeating_section_field`. */
  defaults?: Attrs | undefined;
}

export interface SetOptions {
  /** `"api"` writes any attribute, as a Mod script would. Default `"player"`. */
  source?: "player" | "api";
}

/** What can be done alike to a character and to one of its rows. */
export interface Fields {
  /** The stored value, or else the default. */
  get(name: string): string | undefined;
  /** `true` and `false` tick and clear a checkbox. */
  set(name: string, value: Value, options?: SetOptions): Promise<void>;
  /** Clicks `act_name`, or else `roll_name`. */
  click(name: string): Promise<void>;
  /** Sends text to chat, as a roll button in this place would. */
  send(text: string): Promise<void>;
  /** Drops a page on the first drop target here, or on the one that has the class `target`. */
  drop(page: CompendiumPage, options?: { target?: string | undefined }): Promise<void>;
}

export interface Row extends Fields {
  readonly id: string;
  remove(): Promise<void>;
}

export interface Held {
  /** Sends on what was held. Never calling this loses it. */
  release(): Promise<void>;
}

/** One character. Every action resolves once the workers are quiet, and actions that are not awaited overlap. */
export interface Verbs extends Fields {
  readonly id: string;
  /** Adds a row, then edits `fields` one at a time. */
  addRow(section: string, fields?: Attrs): Promise<Row>;
  /** In display order. */
  rows(section: string): Row[];
  /** Drags rows into this order; any others follow. */
  reorder(section: string, rows: (Row | string)[]): Promise<void>;
  /** Clicks the button with this label on the newest card that has one, with this character's token selected. */
  clickCard(label: string, options?: { card?: ChatMessage | undefined }): Promise<void>;
  /** What is stored. Given back as `attrs`, it opens the same character. */
  attrs(): Record<string, string>;
  /** Renames the character in the journal. */
  rename(name: string): Promise<void>;
  /** Raises an event and changes nothing: `fire("change:hp")` has no values. Name a row's field in full. */
  fire(event: string, info?: Partial<Omit<EventInfo, "triggerName">>): Promise<void>;
  /** Fires `sheet:opened` again, and drops rows that were never stored. */
  reopen(): Promise<void>;
  /** Waits for whatever was done through the DOM. */
  settle(): Promise<void>;
  /** Moves the virtual clock on, running the timers that fall due. */
  tick(milliseconds: number): Promise<void>;
  /** Carries out the next call that matches, but keeps its reply from the worker. */
  holdReply(call?: string | ((call: Call) => boolean)): Held;
  /** Keeps the next call that matches from the host, and every call after it. */
  holdCall(call?: string | ((call: Call) => boolean)): Held;
  scriptDice(...faces: number[]): void;
  answer(prompt: string, answer: string | number | null): void;
  /** Opens another character on the same worker. With `drop`, it is made by dropping that page on the map. */
  openCharacter(options?: { attrs?: Attrs; drop?: CompendiumPage }): Promise<this>;
  /**
   * Opens this character in another player's browser, which has a worker and holds of its own. A mock needs `load`, to
   * run the worker's source afresh.
   */
  openViewer(load?: () => unknown): Promise<this>;
  /** On the first character it ends the game. On a viewer it closes that browser, and its unfinished work is lost. */
  close(): void;

  // These lists belong to the whole game, and may be emptied.
  readonly calls: Call[];
  readonly chat: ChatMessage[];
  readonly errors: SheetError[];
  readonly logs: LogEntry[];
  /** The text of each line for a Mod script, such as `!ammo -1`, with its rolls filled in. */
  readonly modCommands: string[];
  readonly queries: Query[];
  readonly turnOrder: TurnOrderEntry[];
}

/** Enough of an element for a project that has no DOM lib. */
interface PlainElement {
  textContent: string | null;
  innerHTML: string;
  value?: string;
  checked?: boolean;
  click(): void;
  getAttribute(name: string): string | null;
  querySelector(selector: string): PlainElement | null;
  querySelectorAll(selector: string): ArrayLike<PlainElement> & Iterable<PlainElement>;
}

type PlainDocument = Pick<PlainElement, "querySelector" | "querySelectorAll"> & { body: PlainElement };

export interface Sheet extends Verbs {
  /** The live DOM, made on first use. */
  readonly document: typeof globalThis extends { document: infer Real } ? Real : PlainDocument;
}

export interface Mock extends Verbs {
  /** Install these on `globalThis` before importing the worker's source. */
  readonly globals: Roll20Globals;
  /** Starts a new game with a new character, and keeps the worker's listeners. Other options stay unless given. */
  reset(options?: MockOptions): void;
}

export interface StartedRoll {
  rollId: string;
  results: Record<string, { result: number; dice: number[]; expression: string; rolls: unknown[] }>;
}

export interface Roll20Globals {
  on(events: string, handler: (info: EventInfo) => unknown): void;
  getAttrs(names: string[], callback: (values: Record<string, Value | undefined>) => unknown): void;
  setAttrs(values: Attrs, options?: { silent?: boolean } | (() => unknown), callback?: () => unknown): void;
  getSectionIDs(section: string, callback: (ids: string[]) => unknown): void;
  setSectionOrder(section: string, ids: string[], callback?: () => unknown): void;
  removeRepeatingRow(row: string): void;
  generateRowID(): string;
  getActiveCharacterId(): string | false;
  getActiveRepeatingField(): string | false;
  getTranslationByKey(key: string): string | false;
  getTranslationLanguage(): string;
  startRoll(text: string, callback?: (roll: StartedRoll) => unknown): Promise<StartedRoll> | undefined;
  finishRoll(rollId: string, computed?: Record<string, string | number>): void;
  getCompendiumPage(
    references: string | string[],
    callback: (pages: CompendiumPage | CompendiumPage[]) => unknown,
  ): void;
  getCompendiumQuery(queries: string | string[], callback: (pages: CompendiumPage[]) => unknown): void;
  [other: string]: unknown;
}
