import type { Control } from "./controls.ts";

/** All the controls that show one attribute. */
export interface Field {
  /** As first spelled. */
  name: string;
  controls: Control[];
}

/** The ways of reading a default that Roll20 does not document. */
export interface DefaultRules {
  lastDefaultWins?: boolean;
  firstRadioIsDefault?: boolean;
  firstOptionIsDefault?: boolean;
  hiddenDefaultsAreBlank?: boolean;
}

/** The default that one control states, if it states any. */
export function statedDefault(control: Control, rules: DefaultRules = {}): string | undefined {
  const { type, value } = control;
  if (type === "display" || (type === "hidden" && rules.hiddenDefaultsAreBlank)) return undefined;
  if (type === "checkbox" || type === "radio") return control.checked ? value : undefined;
  if (type === "select") return value ?? (rules.firstOptionIsDefault === false ? undefined : control.options[0]);
  return value || undefined;
}

/** What an attribute reads as until it is written. Spans and images supply nothing. */
export function defaultOf({ controls }: Field, rules: DefaultRules = {}): string | undefined {
  const inputs = controls.filter(({ type }) => type !== "display");
  // In a browser the last checked radio of a group is the one that stays checked.
  const checkedRadio = inputs.findLast(({ type, checked }) => type === "radio" && checked);
  const stated = inputs
    .filter((control) => control.type !== "radio" || control === checkedRadio)
    .flatMap((control) => statedDefault(control, rules) ?? []);
  if (stated.length > 0) return stated.at(rules.lastDefaultWins ? -1 : 0);
  if (inputs.some(({ type }) => type === "checkbox")) return "0";
  const radio = rules.firstRadioIsDefault ? inputs.find(({ type }) => type === "radio") : undefined;
  return inputs.length > 0 ? (radio?.value ?? "") : undefined;
}
