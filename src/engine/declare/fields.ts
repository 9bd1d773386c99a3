// Declares the fields of the sheet, or of one section.
import { derivedReadings, type Names as FieldNames, flatten } from "./derived.ts";
import * as inputs from "./inputs.ts";
import type { Blueprint, Field, List, Option, Shape } from "./model.ts";
import type { Names } from "./names.ts";
import { reachOf } from "./shapes.ts";
import { labelFor, type Say, type Text } from "./text.ts";

/** What every declaration adds to. */
export interface Site {
  blueprint: Blueprint;
  names: Names;
  /** What `s.section` has given, by `repeating_<name>`, for an extension. */
  sections: Record<string, unknown>;
  say: Say;
  /** Marks the author's present line, where the script knows its lines. */
  here(): Error | undefined;
  /** The calls that features add to `s`, or to a section. */
  featureCalls(section: List | undefined): Record<string, (...given: never[]) => unknown>;
}

export interface Settings
  extends Partial<Pick<Field, "label" | "stored" | "fleeting" | "multiline" | "internal" | "accepts" | "role" | "on">> {
  state?: boolean;
}

type Compute = (values: never) => unknown;

export function createField(
  name: string,
  section: List | undefined,
  reading: inputs.Reading,
  settings: Settings,
): Field {
  const { stored, fleeting, multiline, on, accepts, internal = false, state } = settings;
  const { role = state ? "state" : "input" } = settings;
  const label = labelFor("field", name, settings.label);
  const more = { name, section, role, label, stored, fleeting, multiline, on, internal, accepts };
  // The reading is extended and not copied, since a derived field's is worked out late.
  const field: Field = Object.assign(reading, more, { source: "field" as const });
  return Object.assign(field, { typed: { source: "typed", field }, valid: { source: "valid", field } });
}

/** The settings of a text in which the engine keeps its own books. */
export const OWN_STATE = { state: true, internal: true };

export const ownState = (name: string): Field => createField(name, undefined, inputs.text(), OWN_STATE);

export function fieldCalls({ blueprint, names, say, here }: Site, section?: List) {
  function add(given: string, reading: inputs.Reading, settings: Settings = {}): Field {
    const name = settings.internal ? blueprint.ownName(given) : given;
    names.claim("attribute", name, section);
    const field = createField(name, section, reading, settings);
    field.declaredAt = here();
    (section ?? blueprint).fields.push(field);
    return field;
  }

  function derivedGroup(fieldNames: FieldNames, uses: Shape, fn: Compute, settings: Settings = {}): Shape {
    const gives: Field[] = [];
    const compute = (values: unknown) => flatten(fieldNames, fn(values as never));
    const readingAt = derivedReadings({ uses, compute }, say, settings.on);
    const reach = reachOf(uses, section);
    function declare(part: FieldNames): Shape {
      if (Array.isArray(part)) return part.map(declare);
      if (typeof part === "object") return Object.fromEntries(Object.entries(part).map(([k, v]) => [k, declare(v)]));
      const field = add(part, readingAt(gives.length), { ...settings, role: "derived" });
      gives.push(field);
      return field;
    }
    const fields = declare(fieldNames);
    const title = `derivation of "${gives[0]?.name}"`;
    blueprint.derivations.push({ title, declaredAt: here(), section, uses, gives, compute, ...reach });
    return fields;
  }

  const derived = (name: string, uses: Shape, fn: Compute, settings: Settings & { options?: Option[] } = {}): Field =>
    Object.assign(derivedGroup(name, uses, fn, settings) as Field, { options: settings.options });

  /** An input that can hold something bad, and the field that then says what is wanted. */
  function checked(name: string, reading: inputs.Reading & { hint: Text }, settings: Settings & { warn?: boolean }) {
    const field = add(name, reading, settings);
    const warn = (valid: unknown) => (valid === undefined ? reading.hint : "");
    if (settings.warn !== false) derived(`${name}_problem`, { source: "valid", field }, warn, { internal: true });
    return field;
  }

  const numberCall =
    (kind: inputs.NumberKind) =>
    (name: string, settings: Settings & inputs.NumberSettings = {}): Field =>
      checked(name, inputs.number(kind, labelFor("field", name, settings.label), settings), settings);

  return {
    add,
    checked,
    derived,
    derivedGroup,
    whole: numberCall("whole"),
    decimal: numberCall("decimal"),
    text: (name: string, settings: Settings & { initial?: string } = {}) =>
      add(name, inputs.text(settings.initial), settings),
    flag: (name: string, settings: Settings & { initial?: boolean } = {}) =>
      add(name, inputs.flag(settings.initial, settings.on), settings),
    choice: (name: string, ids: readonly string[], settings: Settings & inputs.ChoiceSettings = {}) =>
      add(name, inputs.choice(ids, settings), settings),
  };
}
