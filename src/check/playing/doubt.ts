// An error is softened or dropped when it rests on something that the play only assumed.
import type { Quirks } from "../../harness/quirks.ts";
import type { Subject } from "../sheet/subject.ts";
import type { Aftermath } from "./run.ts";
import type { Symptom } from "./symptom.ts";

type Replay = (quirks: Partial<Quirks>) => Promise<boolean | undefined>;

/** The harness assumes the harsher answer to these unknowns. */
const mildQuirks = { maxFiresBoth: false, numbersSurvive: false, absentNamesAreBlank: true };

export async function doubted(symptom: Symptom, { step, errors }: Aftermath, { markup }: Subject, showsUnder: Replay) {
  const softened = (why: string): Symptom => ({ ...symptom, harmless: true, message: `${symptom.message} ${why}` });
  if (symptom.harmless || symptom.isEndless) return symptom;
  if (step?.verb === "drop" || step?.verb === "store") {
    // A worker that takes a page's whole data may count on what every page of its own compendium holds.
    const takesAll = markup.controls.some(({ attributes }) => /^(?:data|uniqueName)$/.test(attributes.accept ?? ""));
    return takesAll ? undefined : softened("The page was made up.");
  }
  if (await showsUnder(mildQuirks)) return symptom;
  // Published sheets count on a blank for a name that is not there, and on a maximum that raises only its own event.
  const absentNamesAreBlank = errors.some(({ kind }) => kind === "throw" || kind === "rejection");
  if (!(await showsUnder({ absentNamesAreBlank, maxFiresBoth: false }))) return undefined;
  return softened("This rests on behaviour of Roll20 that is not established.");
}
