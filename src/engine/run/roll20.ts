// The part of Roll20's worker API that the engine uses.
import type { Rolls } from "../declare/results.ts";

export interface EventInfo {
  sourceAttribute?: string;
  sourceType?: string;
  triggerName: string;
  /** Each is missing when blank, and both in an event that changed nothing. */
  newValue?: string | number;
  previousValue?: string | number;
  removedInfo?: Record<string, string | number>;
  /** The payload of a button on a card. */
  originalRollId?: string;
}

export interface StartedRoll {
  rollId: string;
  results: Rolls;
}

export interface Roll20 {
  on(events: string, handler: (event: EventInfo) => void): void;
  getAttrs(names: string[], callback: (values: Record<string, string | number | undefined>) => void): void;
  setAttrs(values: Record<string, string>, options: { silent: boolean }, callback: () => void): void;
  getSectionIDs(section: string, callback: (ids: string[]) => void): void;
  setSectionOrder(section: string, ids: string[]): void;
  removeRepeatingRow(row: string): void;
  startRoll(text: string, callback: (roll: StartedRoll) => void): void;
  finishRoll(id: string, computed: Record<string, string>): void;
  generateRowID(): string;
  getActiveCharacterId(): string | false;
  getTranslationByKey(key: string): string | false;
  /** Only the offline page has this. It labels the calls that follow, and single attributes of a write, for Activity. */
  orbwrightExplain?(doing: string, byAttribute?: Record<string, string>): void;
}
