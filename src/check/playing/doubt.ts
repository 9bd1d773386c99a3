// An error is softened or dropped when it rests on something that the play only assumed.
import type { Quirks } from "../../harness/quirks.ts";
import type { Subject } from "../sheet/subject.ts";
import type { Symptom } from "./symptom.ts";

/** The harness assumes the harsher answer to these unknowns. */
const mildQuirks = { maxFiresBoth: false, numbersSurvive: false, absentNamesAreBlank: true };

const softened = (symptom: Symptom, why: string): Symptom => ({
  ...symptom,
  harmless: true,
  message: `${symptom.message} ${why}`,
});

/** A worker that takes a page's whole data may count on what every page of its own compendium holds. */
export function afterMadeUpPage(symptom: Symptom, { markup }: Subject): Symptom | undefined {
  const takesAll = markup.controls.some(({ attributes }) => /^(?:data|uniqueName)$/.test(attributes.accept ?? ""));
  return takesAll ? undefined : softened(symptom, "The page was made up.");
}

export async function underMildQuirks(
  rule: string,
  symptom: Symptom,
  showsUnder: (quirks: Partial<Quirks>) => Promise<boolean | undefined>,
): Promise<Symptom | undefined> {
  if (await showsUnder(mildQuirks)) return symptom;
  // Published sheets count on a blank for a name that is not there, and work.
  if (rule === "play-exception" && !(await showsUnder({ absentNamesAreBlank: true }))) return undefined;
  return softened(symptom, "This rests on behaviour of Roll20 that is not established.");
}
