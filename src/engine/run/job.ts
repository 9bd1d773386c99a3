// What an event asks of a character's queue.
import type { Field, List, Move } from "../declare/model.ts";
import type { Text } from "../declare/text.ts";
import type { StartedRoll } from "./roll20.ts";

export interface RowEvent {
  section: List;
  /** As the event spelled it. */
  id: string;
  /** Whether a button was pressed, which can happen in a row that is not stored yet. */
  pressed?: boolean;
  /** The last values of a row that was deleted, by lower-case attribute name. */
  deleted?: Map<string, string>;
}

export interface Job {
  /** A click may be dropped when Roll20 stalls. An edit goes ahead of what waits, since it has already happened. */
  kind: "click" | "edit" | "other";
  move: Move;
  row?: RowEvent | undefined;
  /** The field that someone changed, and its attribute's name in lower case. */
  edited?: { field: Field; name: string } | undefined;
  /** Whether the character moves on, so that an old notice goes. */
  movesOn?: boolean;
  /** A card button's payload, or what an edit typed. */
  text?: string | undefined;
  /** The rolls that Roll20 has made for it so far. */
  rolled?: StartedRoll[];
  /** Whether it migrates and repairs the whole character. */
  opens?: boolean;
  /** Said before whatever the status line holds. */
  aside?: Text;
}
