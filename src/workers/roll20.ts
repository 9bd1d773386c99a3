// The part of Roll20's worker API that this sheet uses.
export interface EventInfo {
  sourceAttribute?: string;
  sourceType?: string;
  triggerName: string;
  /** Missing when blank, and in an event that changed nothing. */
  newValue?: string | number;
  removedInfo?: Record<string, string | number>;
}

export interface Roll20 {
  on(events: string, handler: (event: EventInfo) => void): void;
  getAttrs(names: string[], callback: (values: Record<string, string | number | undefined>) => void): void;
  setAttrs(values: Record<string, string>, options: { silent: true }, callback: () => void): void;
  getSectionIDs(section: string, callback: (ids: string[]) => void): void;
  removeRepeatingRow(row: string): void;
  generateRowID(): string;
  getActiveCharacterId(): string | false;
  getTranslationByKey(key: string): string | false;
}
