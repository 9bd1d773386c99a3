import type { Sheet, SheetOptions } from "./api.ts";
import { loadSheet } from "./load-sheet.ts";
import { closingOnFailure } from "./verbs/index.ts";

export type { Call, CompendiumPage, Mock, MockOptions, Row, Sheet, SheetError, SheetOptions } from "./api.ts";
export type { ChatMessage } from "./chat/types.ts";
export { mockRoll20 } from "./mock.ts";
export type { Quirks } from "./quirks.ts";

/** Loads a built sheet, fires `sheet:opened` and waits until the workers are quiet. */
export async function openSheet(options: SheetOptions): Promise<Sheet> {
  const { sheet } = await loadSheet({ ...options, listsListeners: false });
  await closingOnFailure(sheet, sheet.reopen());
  return sheet;
}
