// Declares the fields of the sheet, or of one section.
import { derivedReadings, type Names as FieldNames, flatten } from "./derived.ts";
import * as inputs from "./inputs.ts";
import type { Blueprint, Field, List, Option, Shape } from "./model.ts";
import type { Names } from "./names.ts";
import { reachOf } from "./shapes.ts";
import { labelFor, type Say } from "./text.ts";

/** What every declaration adds to. */
export interface Site {
  blueprint: Blueprint;
  names: Names;
  say: Say;
}

export interface Settings
  extends Partial<Pick<Field, "label" | "stored" | "fleeting" | "multiline" | "internal" | "accepts">> {
  state?: boolean;
  role?: Field["role"];
}

type NumberSettings = Settings & inputs.NumberSettings & { warn?: boolean };
type Compute = (values: never) => unknown;

export function createField(
  name: string,
  section: List | undefined,
  reading: inputs.Reading,
  settings: Settings,
): Field {
  const { stored, fleeting, multiline, internal = false, accepts, state, role = state ? "state" : "input" } = settings;
  const label = labelFor("field", name, settings.label);
  const more = { source: "field" as const, name, section, role, label, stored, fleeting, multiline, internal, accepts };
  // The reading is extended and not copied, since a derived field's is worked out late.
  const field: Field = Object.assign(reading, more);
  return Object.assign(field, { typed: { source: "typed", field }, valid: { source: "valid", field } });
}

export function fieldCalls({ blueprint, names, say }: Site, section?: List) {
  function add(name: string, reading: inputs.Reading, settings: Settings = {}): Field {
    names.claim("attribute", name, section);
    const field = createField(name, section, reading, settings);
    (section ?? blueprint).fields.push(field);
    return field;
  }

  function derivedGroup(fieldNames: FieldNames, uses: Shape, fn: Compute, settings: Settings = {}): Shape {
    const gives: Field[] = [];
    const compute = (values: unknown) => flatten(fieldNames, fn(values as never));
    const derivation = { section, uses, gives, compute, ...reachOf(uses, section) };
    const readingAt = derivedReadings(derivation, say);
    function declare(part: FieldNames): Shape {
      if (Array.isArray(part)) return part.map(declare);
      if (typeof part === "object") return Object.fromEntries(Object.entries(part).map(([k, v]) => [k, declare(v)]));
      const field = add(part, readingAt(gives.length), { ...settings, role: "derived" });
      gives.push(field);
      return field;
    }
    const fields = declare(fieldNames);
    blueprint.derivations.push(derivation);
    return fields;
  }

  const derived = (name: string, uses: Shape, fn: Compute, settings: Settings & { options?: Option[] } = {}): Field =>
    Object.assign(derivedGroup(name, uses, fn, settings) as Field, { options: settings.options });

  const numberCall =
    (kind: inputs.NumberKind) =>
    (name: string, settings: NumberSettings = {}): Field => {
      const { hint, ...reading } = inputs.number(kind, labelFor("field", name, settings.label), settings);
      const field = add(name, reading, settings);
      const warn = (valid: number | undefined) => (valid === undefined ? hint : "");
      if (settings.warn !== false) derived(`${name}_problem`, { source: "valid", field }, warn, { internal: true });
      return field;
    };

  return {
    add,
    derived,
    derivedGroup,
    whole: numberCall("whole"),
    decimal: numberCall("decimal"),
    text: (name: string, settings: Settings & { initial?: string } = {}) =>
      add(name, inputs.text(settings.initial), settings),
    flag: (name: string, settings: Settings & { initial?: boolean } = {}) =>
      add(name, inputs.flag(settings.initial), settings),
    choice: (name: string, ids: readonly string[], settings: Settings & inputs.ChoiceSettings = {}) =>
      add(name, inputs.choice(ids, settings), settings),
  };
}
