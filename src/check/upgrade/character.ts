// A character on one version of a sheet, and what a player can see of it.
import type { Sheet } from "../../harness/api.ts";
import { loadSheet } from "../../harness/load-sheet.ts";
import type { Control } from "../../roll20/markup/index.ts";
import { controlsOnScreen, placeOf, shows } from "../playing/shown.ts";
import type { Subject } from "../sheet/subject.ts";

/** What is stored, by full name. */
export type Stored = Record<string, string>;

/** Opens a character, hands it to `use`, and closes it again. */
export async function withCharacter<Result>(
  subject: Subject,
  attrs: Stored,
  use: (sheet: Sheet) => Result | Promise<Result>,
) {
  const { html, words, settings } = subject;
  const { sheet } = await loadSheet({
    html,
    translation: words,
    manifest: settings,
    attrs,
    strict: false,
    listsListeners: false,
  });
  try {
    await sheet.reopen();
    return await use(sheet);
  } finally {
    sheet.close();
  }
}

/** The controls that show an attribute as it is stored. */
export const visibleControls = (subject: Subject, attribute: string): Control[] =>
  controlsOnScreen(subject, placeOf(attribute)).filter(({ autoCalc }) => !autoCalc);

/** A box that was cleared keeps that entry too. */
export const holds = (control: Control, value: string): boolean =>
  shows(control, value) || (control.type === "checkbox" && value === "0");
