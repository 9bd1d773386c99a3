// A character on one version of a sheet, and what a player can see of it.
import type { Sheet } from "../../harness/api.ts";
import { loadSheet } from "../../harness/load-sheet.ts";
import type { Control, Field } from "../../roll20/markup/index.ts";
import { splitRowName } from "../../roll20/names.ts";
import type { Place } from "../sheet/names.ts";
import type { Subject } from "../sheet/subject.ts";
import { isConcealed } from "../sheet/visibility.ts";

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

export function placeOf(attribute: string): Place {
  const row = splitRowName(attribute.toLowerCase());
  return row?.field ? { section: row.section, name: row.field } : { section: undefined, name: attribute.toLowerCase() };
}

const isOnScreen = (control: Control) => control.type !== "hidden" && !control.autoCalc && !isConcealed(control);

export const visibleControls = (field: Field | undefined): Control[] => field?.controls.filter(isOnScreen) ?? [];

export function shows({ type, value: own, options }: Control, value: string): boolean {
  if (type === "select") return options.includes(value);
  if (type === "checkbox") return own === value || value === "0";
  if (type === "radio") return own === value;
  return type === "number" || type === "range" ? Number.isFinite(Number(value)) : true;
}
