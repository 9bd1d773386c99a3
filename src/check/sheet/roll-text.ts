// What a roll may come to hold, once its calls are filled in.
import { reference } from "../../roll20/macro/outline.ts";
import type { Control, Field } from "../../roll20/markup/index.ts";
import type { Names } from "./names.ts";

/** Every value that the HTML gives a field. */
export const valuesOf = ({ controls }: Field): string[] =>
  controls.flatMap(({ value, options }: Control) => (value ? [value, ...options] : options));

/** Real rolls call far fewer, and following a chain to its end from each of its links would take quadratic time. */
const mostFields = 200;

/** The fields that a text calls, itself or through any value that they may hold; or only through formulas. */
export function fieldsBehind(
  text: string,
  section: string | undefined,
  names: Names,
  onlyFormulas = false,
): Set<Field> {
  const found = new Set<Field>();
  const texts = [text];
  for (const next of texts) {
    for (const [, name = ""] of next.matchAll(reference)) {
      const field = names.referredTo(name, section);
      if (!field || found.has(field) || found.size >= mostFields) continue;
      found.add(field);
      if (onlyFormulas && !field.controls.every(({ autoCalc }) => autoCalc)) continue;
      texts.push(...valuesOf(field).filter((value) => value.includes("@{")));
    }
  }
  return found;
}
