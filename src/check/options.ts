import { unknownName } from "../harness/nearest.ts";
import type { Progress } from "./playing/tester.ts";
import { rules } from "./rules/index.ts";
import type { SheetTexts } from "./sheet/subject.ts";

export interface CheckOptions extends SheetTexts {
  /** An earlier version of the sheet, or just its HTML, whose characters must survive the upgrade. */
  since?: SheetTexts | string | undefined;
  /** Whether to play the sheet as well as read it. Default true. */
  play?: boolean | undefined;
  /** Default 1. */
  seed?: number | undefined;
  /** Rules to switch off. */
  ignore?: string[] | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** Throws if a rule's name is unknown, and suggests the nearest. */
export function checkRuleNames(names: string[]): void {
  const ids: string[] = rules.map(({ id }) => id);
  const unknown = names.find((name) => !ids.includes(name));
  if (unknown !== undefined) throw unknownName("There is no rule", unknown, ids);
}

export function checkOptions(options: CheckOptions): void {
  if (typeof options?.html !== "string") throw new TypeError("checkSheet needs the text of the sheet, as in { html }.");
  const { css, seed = 1, ignore = [], translations = {} } = options;
  if (typeof (css ?? "") !== "string") throw new TypeError("css must be the text of the stylesheet.");
  if (!Number.isSafeInteger(seed)) throw new TypeError(`seed must be a whole number, but it is ${seed}.`);
  if (!Array.isArray(ignore)) throw new TypeError("ignore must be a list of rules.");
  checkRuleNames(ignore);
  if (Array.isArray(translations) || typeof translations !== "object") {
    throw new TypeError('translations must hold each file by its name, as in { "fr.json": text }.');
  }
  const old = oldSheetIn(options);
  if (old && (typeof old.html !== "string" || !old.html.includes("<"))) {
    throw new TypeError("since needs the text of the old sheet, as in { since: { html } }.");
  }
}

export const oldSheetIn = ({ since }: CheckOptions): SheetTexts | undefined =>
  typeof since === "string" ? { html: since } : (since ?? undefined);

export const wantedRules = ({ ignore }: CheckOptions) => rules.filter(({ id }) => !ignore?.includes(id));
