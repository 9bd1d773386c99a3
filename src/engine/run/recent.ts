// What a worker remembers of one character between transactions. A reload forgets it, and nothing depends on it then.
import type { Field } from "../declare/model.ts";
import type { EventInfo } from "./roll20.ts";
import { type Answer, normalise } from "./snapshot.ts";

const MEMORY_MS = 5000;

export class Recent {
  /** When each row went. They are soon forgotten, since another player's undo may bring one back. */
  private readonly gone = new Map<string, number>();
  /** Rows that someone deleted, until their transaction has run. */
  private readonly pending = new Set<string>();
  /** The rows that we have asked Roll20 to remove, by lower-case prefix. */
  readonly swept = new Set<string>();
  private readonly everSwept = new Set<string>();

  private lastWrite: Answer = new Map();
  private isConfirmed = true;
  /** What players typed that a write of ours may have overwritten, by attribute name. */
  readonly crossed = new Map<string, string>();
  /** The last known values of the fields that fade. */
  readonly seen = new Map<Field, string>();

  /** Roll20 recreates a row that is written to, and events from a row can still be waiting when it goes. */
  isGone = (id: string): boolean => this.pending.has(id) || Date.now() - (this.gone.get(id) ?? -Infinity) < MEMORY_MS;
  isPending = (id: string): boolean => this.pending.has(id);

  /** Takes the news that a row went, and says whether it is news. */
  hearDeletion(id: string, { sourceType }: EventInfo, lastValues: Answer): boolean {
    if (this.isGone(id) || (sourceType === "sheetworker" && this.everSwept.has(id))) return false;
    this.pending.add(id);
    // A write that crossed the deletion belongs to the row's last values.
    if (!this.isConfirmed && lastValues.size) for (const [name, value] of this.lastWrite) lastValues.set(name, value);
    return true;
  }

  noteRemoval(id: string): void {
    this.pending.delete(id);
    this.gone.set(id, Date.now());
  }

  noteSweep(prefix: string): void {
    this.swept.add(prefix.toLowerCase());
    this.everSwept.add(prefix.toLowerCase().split("_")[2] as string);
  }

  noteReturn(id: string, prefix: string): void {
    this.gone.delete(id);
    this.swept.delete(prefix.toLowerCase());
  }

  noteWrite(writes: Record<string, string>): void {
    this.lastWrite = normalise(writes);
    this.isConfirmed = false;
  }

  confirm(): void {
    this.isConfirmed = true;
  }

  /** Takes a change event, and says whether it is only the echo of our own write, as a silent one to a row may leak. */
  hearChange(name: string, { sourceType, newValue, previousValue }: EventInfo): "echo" | "nothing" | "change" {
    const [written, typed] = [this.lastWrite.get(name), `${newValue ?? ""}`];
    if (sourceType === "sheetworker" && written === typed && name.includes("repeating_")) return "echo";
    if (newValue === undefined && previousValue === undefined) return "nothing";
    if (written !== undefined && !this.isConfirmed) {
      this.crossed.set(name, typed);
      this.lastWrite.set(name, typed);
    } else {
      this.crossed.delete(name);
      this.lastWrite.delete(name);
    }
    return "change";
  }
}
