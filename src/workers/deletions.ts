const MEMORY_MS = 5000;

/**
 * The rows of one character that have just gone. Roll20 recreates a row that is written to, and events from a row
 * can still be waiting when it is deleted, so actions treat these as absent. They are soon forgotten, since another
 * player's undo may bring one back.
 */
export class Deletions {
  private readonly times = new Map<string, number>();
  private readonly unrecorded = new Set<string>();

  /** `isRecorded` is false for a player's deletion, until its action has run. */
  note(id: string, isRecorded: boolean): void {
    this.times.set(id, Date.now());
    if (isRecorded) this.unrecorded.delete(id);
    else this.unrecorded.add(id);
  }

  forget(id: string): void {
    this.times.delete(id);
  }

  has(id: string): boolean {
    return this.unrecorded.has(id) || Date.now() - (this.times.get(id) ?? -Infinity) < MEMORY_MS;
  }
}
