// Finds where hand-written markup and the declarations say different things of one field or roll.
import { isTicked } from "../../../src/engine/declare/inputs.ts";
import type { Blueprint, Field, Roll } from "../../../src/engine/declare/model.ts";
import { type Control, type Field as Drawn, statedDefault } from "../../../src/roll20/markup/index.ts";
import type { Outline, Place } from "../markup/outline.ts";
import type { Edit } from "../markup/traced.ts";
import { isNumber, tickedValue } from "./controls.ts";
import type { Drawing } from "./drawing.ts";
import { fitting, fittingTotal, listed, quoted, type Said, saidOf, storable, valuesOf } from "./fitting.ts";
import { hasDefault, isInput, namesIn } from "./lacking.ts";

export interface Disagreement {
  /** The element to blame. */
  at: Place;
  declared: Field | Roll;
  /** Gets the place of the declaration. */
  cause(declaredAt: string): string;
}

/** What the markup says, what the declaration says, and the control that says it. */
type Difference = [markup: string, declared: string, control: Control | undefined];

const isNothing = (text: string): boolean => /^0?$/.test(text.trim());

function isSame(field: Field, one: string, other: string): boolean {
  if (one === other) return true;
  const isRead = isNumber(field) || field.kind === "flag";
  return isRead && field.isValid(one) && field.isValid(other) && field.decode(one) === field.decode(other);
}

function inTicks(field: Field, { pickers }: Said): Difference | undefined {
  const on = tickedValue(field);
  const odd = pickers.find((control) => valuesOf(control).some((value) => value !== on && isTicked(value)));
  const blamed = odd ?? (pickers.flatMap(valuesOf).includes(on) ? undefined : pickers[0]);
  return blamed && [`stores ${listed(valuesOf(blamed))}`, `is ticked as ${quoted(on)}`, blamed];
}

function inOptions(field: Field, said: Said): Difference | undefined {
  const declared = field.options?.map(({ value }) => value);
  const isAllowed = (value: string) =>
    declared ? declared.some((each) => isSame(field, each, value)) : field.isValid(value);
  const strange = said.values.filter((value) => !isAllowed(value));
  const offering = said.pickers.find((control) => valuesOf(control).includes(strange[0] as string));
  if (offering) return [`can be ${listed(strange)}`, "cannot", offering];
  const isOffered = (value: string) => storable(said).some((each) => isSame(field, each, value));
  const missing = said.pickers.length > 0 && !said.isTyped ? declared?.filter((value) => !isOffered(value)) : [];
  return missing?.length ? [`cannot be ${listed(missing)}`, "can", said.pickers[0]] : undefined;
}

function inDefaults(field: Field, initial: string, said: Said, { controls }: Drawn): Difference | undefined {
  const areNothing = isNothing(initial) && isNothing(said.initial) && field.kind !== "choice";
  if (areNothing || isSame(field, initial, said.initial)) return undefined;
  const stating = controls.find((control) => statedDefault(control) === said.initial);
  return [`starts as ${quoted(said.initial)}`, `as ${quoted(initial)}`, stating];
}

function asAutoCalc(field: Field, { controls }: Drawn): Disagreement | undefined {
  const { name } = field;
  const inputs = controls.filter(isInput);
  // A disabled input with no formula only mirrors one that works.
  const at = inputs.find(({ autoCalc, value = "" }) => autoCalc && (value.includes("@{") || inputs.every(isAutoCalc)));
  if (!at) return undefined;
  const uses = [...new Set(namesIn(at.value ?? ""))].join(", ");
  const cause = (declaredAt: string) =>
    `"${name}" is disabled, which makes it an auto-calc field. A worker can neither read nor set one, yet ${declaredAt} ` +
    `declares it. Write readonly in place of disabled, delete its formula, and work it out in the declaration: ` +
    `derived(${quoted(name)}, { ${uses || "..."} }, (v) => ...).`;
  return { at, declared: field, cause };
}

const isAutoCalc = ({ autoCalc }: Control): boolean => autoCalc;

/** The markup may show one of the engine's fields. If it takes input or has a default, it is the sheet's own. */
function asNamesake(field: Field, initial: string, { controls }: Drawn): Disagreement | undefined {
  const isOwn = (control: Control) =>
    (control.editable && !field.multiline) || ![undefined, initial].includes(statedDefault(control));
  const at = field.accepts ? undefined : controls.find(isOwn);
  const cause = () =>
    `The engine keeps a field of its own under the name "${field.name}", and would overwrite what players have here. ` +
    `Rename the engine's: defineSheet((s) => ..., { names: { ${quoted(field.name)}: "engine_${field.name}" } }).`;
  return at && { at, declared: field, cause };
}

function disagreementOn(field: Field, initial: string, drawn: Drawn, isMovedIn: boolean): Disagreement | undefined {
  const [first] = drawn.controls.filter(isInput);
  if (!first || field.role === "retired" || field.role === "roll20") return undefined;
  if (field.internal) return isMovedIn ? asNamesake(field, initial, drawn) : undefined;
  const autoCalc = asAutoCalc(field, drawn);
  if (autoCalc) return autoCalc;

  const said = saidOf(drawn);
  const inValues = field.kind === "flag" ? inTicks(field, said) : undefined;
  // A total is worked out as the sheet opens, whatever it starts as.
  const isTotal = field.role === "derived";
  const inStart = hasDefault(drawn, isMovedIn) ? inDefaults(field, initial, said, drawn) : undefined;
  const difference = inValues ?? (isTotal ? undefined : (inOptions(field, said) ?? inStart));
  if (!difference) return undefined;
  const [here, there, at = first] = difference;
  const remedy = `This declaration would fit: ${isTotal ? fittingTotal(field, said) : fitting(field, said)}`;
  return {
    at,
    declared: field,
    cause: (declaredAt) => `"${field.name}" ${here} here, but ${there} in ${declaredAt}. ${remedy}`,
  };
}

export function disagreements(
  drawing: Drawing,
  blueprint: Blueprint,
  outline: Outline,
  isMovedIn: boolean,
): Disagreement[] {
  return [blueprint, ...blueprint.sections]
    .flatMap(({ fields }) => fields)
    .flatMap((field) => {
      const drawn = outline.scopeOf(field.section)?.fields.get(field.name.toLowerCase());
      return (drawn && disagreementOn(field, drawing.initialOf(field), drawn, isMovedIn)) ?? [];
    });
}

/** Plain HTML cannot call `+roll`, so its button for a declared roll gets that roll's macro. */
export function declaredMacros(drawing: Drawing, { rolls }: Blueprint, outline: Outline) {
  const edits: Edit[] = [];
  const replaced: Disagreement[] = [];
  const isFor = ({ name, section }: Roll, button: { name: string; section: string | undefined }) =>
    name.toLowerCase() === button.name.toLowerCase() && section?.name.toLowerCase() === button.section;
  for (const button of outline.read.buttons.filter(({ type }) => type === "roll")) {
    const roll = rolls.find((each) => isFor(each, button));
    if (!roll || button.value === drawing.macroOf(roll)) continue;
    edits.push(outline.setting(button, "value", drawing.rollOf(roll).value as string));
    const cause = (declaredAt: string) =>
      `The roll "${roll.name}" sends the macro that ${declaredAt} declares, and not this button's value. Delete the value.`;
    if (button.value) replaced.push({ at: button, declared: roll, cause });
  }
  return { edits, replaced };
}
