import { RollError } from "../../roll20/dice/roll-error.ts";
import { autoCalc } from "./index.ts";
import { expandReferences } from "./references.ts";
import type { ChatHost, Speaker } from "./types.ts";

/**
 * What a disabled input shows. Published sheets also group with square brackets there, and use it for plain text.
 * Roll20 says nothing about a formula that it cannot work out.
 */
export function shownByFormula(formula: string, speaker: Speaker, host: ChatHost): string {
  const expanded = (blank: string) => expandReferences(formula, speaker, host, { blank }).text;
  const readings = [
    () => autoCalc(formula, speaker, host),
    () => autoCalc(expanded("0").replaceAll("[", "(").replaceAll("]", ")"), speaker, host),
    () => expanded(""),
  ];
  for (const read of formula.trim() ? readings : []) {
    try {
      return String(read());
    } catch (error) {
      if (!(error instanceof RollError)) throw error;
    }
  }
  return "";
}
