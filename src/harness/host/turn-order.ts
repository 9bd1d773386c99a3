import type { TurnOrderEntry } from "../api.ts";
import type { TrackerEntry } from "../chat/types.ts";

/** Each entry's character id. It outlives a game, so that the entries can be carried to the next. */
const owners = new WeakMap<TurnOrderEntry, string>();

export class TurnOrder {
  /** Highest first. Of two with one total, whoever got it first is first. */
  readonly entries: TurnOrderEntry[];

  constructor(entries: TurnOrderEntry[] = []) {
    this.entries = entries;
  }

  track({ id, name }: { id: string; name: string }, { total, mode }: TrackerEntry): void {
    const before = this.remove(id)?.total ?? 0;
    const turn = { name, total: mode === "set" ? total : before + (mode === "add" ? total : -total) };
    owners.set(turn, id);
    const place = this.entries.findIndex((other) => other.total < turn.total || Number.isNaN(other.total));
    this.entries.splice(place < 0 ? this.entries.length : place, 0, turn);
  }

  remove(id: string): TurnOrderEntry | undefined {
    const place = this.entries.findIndex((turn) => owners.get(turn) === id);
    return place < 0 ? undefined : this.entries.splice(place, 1)[0];
  }

  totalOf(name: string): number | undefined {
    return this.entries.find((turn) => turn.name.toLowerCase() === name.toLowerCase())?.total;
  }

  followNames(characters: Map<string, { name: string }>): void {
    for (const turn of this.entries) turn.name = characters.get(owners.get(turn) ?? "")?.name ?? turn.name;
  }
}
