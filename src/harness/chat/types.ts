import type { Query } from "../../roll20/macro/queries.ts";
import type { Roller } from "../dice/roller.ts";

/** Whose roll it is: a bare `@{x}` means this character's attribute, and this row's field before that. */
export interface Speaker {
  /** The character's id. */
  character: string;
  /** Whether the text is that of a `startRoll`. */
  isWorker?: boolean;
  /** A row's prefix, as in `repeating_gear_-Mx1`. */
  row?: string | undefined;
}

export type { Query };

/** What `%{Name|x}` finds: a roll button's value, or an action button for the host to click. */
export type Ability = { text: string } | { click(): void };

/** A total bound for the turn order of the selected token. */
export interface TrackerEntry {
  total: number;
  mode: "set" | "add" | "subtract";
}

/** Chat behaviour that nobody has established, and that a test may want either way. */
export interface ChatQuirks {
  /** How many layers of entities such as `&#125;` come off between the text and the screen. */
  entityDecodingPasses: number;
  /** Whether `{{Key=1}}` fills `{{key}}`. */
  templateKeysIgnoreCase: boolean;
  /** Which value stands when a message gives one field twice. */
  duplicateField: "first" | "last";
  /** Whether a roll's `dice` lists those that were dropped or rerolled. */
  diceIncludeDropped: boolean;
  /** Whether a Fate die is listed as -1, 0 or 1, or as the d3 behind it. */
  fateFaces: "signed" | "d3";
  /** How many of a message's leading fields can take a computed value. */
  computedFieldLimit: number;
  /** Whether the turn order gets the rolled total, or the value computed for its field: `NaN`, if that is text. */
  trackerTakes: "rolled" | "computed";
  /** Whether cancelling a query drops the roll, or answers it with nothing. */
  cancelledQuery: "drop" | "blank";
  /** Whether a button that names no character, on a card from `startRoll`, means the character that rolled. */
  workerButtonsKnowCharacter: boolean;
  /** Whether `[[1d20 + word + 2]]` rolls the d20 and ignores the rest, or fails. */
  brokenTermEndsRoll: boolean;
  /** Whether `%NEWLINE%` in a template's field is a line break. */
  newlineMarkBreaks: boolean;
  /** Whether `@{x}` goes by way of `@{Name|x}`, and so fails when the name holds a `|` or a `}`. */
  namesBreakReferences: boolean;
  /** Whether `%{@{character_id}|x}` works, or fails because abilities are expanded before attributes. */
  abilityCallsNest: boolean;
  /** Whether a character's id can stand for its name in `@{Name|x}`, as it can in `%{Name|x}`. */
  idsWorkInReferences: boolean;
  /** Whether `1d20 + +2` rolls, or goes wrong as `1d20 - -2` and `1d20 + +1d4` do. */
  doubledPlusRolls: boolean;
}

export const defaultChatQuirks: ChatQuirks = {
  entityDecodingPasses: 1,
  templateKeysIgnoreCase: false,
  duplicateField: "last",
  diceIncludeDropped: true,
  fateFaces: "signed",
  computedFieldLimit: 10,
  trackerTakes: "rolled",
  cancelledQuery: "drop",
  workerButtonsKnowCharacter: true,
  brokenTermEndsRoll: false,
  newlineMarkBreaks: true,
  namesBreakReferences: true,
  abilityCallsNest: true,
  idsWorkInReferences: true,
  doubledPlusRolls: true,
};

/** All that chat knows of the world. Names arrive as they were written, so match them ignoring case. */
export interface ChatHost {
  /** The id behind a character's name or id, `selected` or `target`. Only a target has a `prompt`, which may be blank. */
  character(name: string, prompt?: string): string | undefined;
  everyone(): { id: string; name: string }[];
  /** Who else can be whispered to, besides the GM and the characters. Without a list, anyone can. */
  players?: string[] | undefined;
  /**
   * A stored value, or else the sheet's default; for an auto-calc field, its formula. `name` is whole: `hp`, `hp_max`,
   * `character_name` or `repeating_gear_-Mx1_weight`.
   */
  attribute(character: string, name: string): string | undefined;
  /** The total beside a name in the turn order. */
  turn?(name: string): number | undefined;
  /** The row ids of `repeating_gear`, in display order. */
  rowIds(character: string, section: string): string[];
  /** `name` has no `roll_` or `act_`: `might` or `repeating_gear_-Mx1_use`. `payload` is what followed `||`. */
  ability(character: string, name: string, payload?: string): Ability | undefined;
  /** The body of `#name`. Without one, the text stays as it is. */
  macro?(name: string): string | undefined;
  translate(key: string): string | undefined;
  /** The HTML inside `<rolltemplate class="sheet-rolltemplate-NAME">`. */
  template(name: string): string | undefined;
  /** The player's text or the chosen option's value; null cancels. */
  ask(query: Query): string | null | Promise<string | null>;
  /** Returns false when no token is selected. */
  track(entry: TrackerEntry): boolean;
  /** Hears of what goes wrong without a word from Roll20. */
  warn?(text: string): void;
  /** Hears each line that is meant for a Mod script. */
  modCommand?: ((text: string) => void) | undefined;
  standInTables?: boolean | undefined;
  roll: Roller;
  quirks?: Partial<ChatQuirks>;
}

export interface ChatRoll {
  /** The template field that holds the roll, or null outside a template. */
  key: string | null;
  expression: string;
  total: number;
  dice: number[];
}

export interface ChatMessage {
  /** Safe to insert into a page. */
  html: string;
  /** What a player reads. */
  text: string;
  /** Who it was whispered to, or null when everyone sees it. */
  whisper: string | null;
  rolls: ChatRoll[];
  /** The name above it, where that is not the sender's: the one given to `/as`, or blank for an emote or `/desc`. */
  speaker?: string;
}

/** One entry of the `results` that `startRoll` hands a worker. */
export interface RollResult {
  result: number;
  dice: number[];
  expression: string;
  rolls: { dice: number; sides: number | "F"; results: number[] }[];
}

/** Dice that have been rolled, but not yet posted. */
export interface PendingRoll {
  /** The id of the character whose message it is. */
  character: string;
  results: Record<string, RollResult>;
  /** Makes the messages, and moves the turn order. Throws a RollError if a template is missing or broken. */
  finish(computed?: Record<string, unknown>): ChatMessage[];
}
