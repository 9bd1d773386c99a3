// All that a worker remembers of one character between transactions. A reload forgets it, and loses no stored data.
import type { Field } from "../declare/model.ts";
import type { Edit, Move } from "./moves/move.ts";

export interface Turn {
  move: Move;
  since: number;
  /** Once a narrow read has failed: the fields that the move asked for besides. */
  more?: Field[];
}

export class Character {
  /** The moves that are yet to end, in the order in which they run. */
  turns: Turn[] = [];
  /** The edits whose totals are yet to follow, by attribute. The next transaction follows them all, whatever its move. */
  readonly edits = new Map<string, Edit>();
  /** Whether something has happened since the running transaction began, so that what it has read no longer stands. */
  isOvertaken = false;

  /** Whether the running transaction has sent its write. */
  isWriting = false;
  /** Our last write, by lower-case name, and whether it may be on its way still: Roll20 has answered nothing since. */
  lastWrite = new Map<string, string>();
  isOnItsWay = false;
  /** The keys of rows that are listed for removal, and that we have removed or found gone. It only saves calls. */
  removed = new Set<string>();
  /** Whether the last transaction left nothing on show that an edit would end, such as a notice. It only saves calls. */
  isClear = false;
  /** The buttons that count a double click once, and were pressed a moment ago. */
  readonly justPressed = new Set<string>();

  constructor(readonly id: string) {}

  /** What a write that may be on its way holds. */
  get onItsWay(): Map<string, string> {
    return this.isOnItsWay ? this.lastWrite : new Map();
  }

  add(move: Move): void {
    this.turns.push({ move, since: Date.now() });
  }

  /** Puts a move that carries on from an earlier one ahead of those that came since. */
  addFirst(move: Move): void {
    const place = this.turns.findIndex((turn) => !turn.move.rollId);
    this.turns.splice(place < 0 ? this.turns.length : place, 0, { move, since: Date.now() });
    this.isOvertaken = true;
  }

  /** Gives the one record of that attribute's edits, or nothing if this is an edit that was heard twice. */
  noteEdit(edit: Edit): Edit | undefined {
    const { name, text } = edit;
    const known = this.edits.get(name);
    if (known && (text === undefined || text === known.text)) return undefined;
    const record = Object.assign(known ?? edit, edit);
    this.edits.set(name, record);
    if (text === undefined) return record;
    this.isOvertaken = true;
    record.isCrossed = this.onItsWay.has(name);
    if (record.isCrossed) this.lastWrite.set(name, text);
    else this.lastWrite.delete(name);
    return record;
  }

  /** Whether a row was deleted, and its move is yet to end. */
  isDeleted(key: string): boolean {
    return this.turns.some(({ move: { row } }) => row?.deleted && row.key === key);
  }
}
