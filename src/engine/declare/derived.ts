// Derived fields. Each takes its kind, and its default in the HTML, from what its function gives a blank character.
import { isTicked } from "./inputs.ts";
import { Macro, sayMacro, writeNumber } from "./macro.ts";
import type { Derivation, Field, Kind, Shape } from "./model.ts";
import { mapShape } from "./shapes.ts";
import type { Say, Text } from "./text.ts";

/** A value as the text that is stored. */
export function encode(value: unknown, say: Say, on = "1"): string {
  if (value === true) return on;
  if (typeof value === "string") return value;
  if (typeof value === "number" || typeof value === "boolean") return writeNumber(Number(value));
  return value instanceof Macro ? sayMacro(value, say) : say(value as Text);
}

/** What a shape reads on a blank character, or in a new row. */
function blankValues(shape: Shape, say: Say): unknown {
  return mapShape(shape, (each) => {
    if (each.source === "said") return say(each.text);
    if (each.source === "rows" || each.source === "added") return [];
    if (each.source === "field" || "field" in each) {
      const field = each.source === "field" ? each : each.field;
      const raw = encode(field.initial, say);
      return each.source === "typed" ? raw : field.decode(raw);
    }
    return { say, target: undefined, count: 0, removed: false, id: "", character: "@{character_id}" }[each.source];
  });
}

function kindOf(value: unknown): Kind {
  if (value instanceof Macro) return "macro";
  return typeof value === "number" ? "decimal" : typeof value === "boolean" ? "flag" : "text";
}

export type Names = string | readonly Names[] | { readonly [key: string]: Names };

/** The values of a result, in the order of the names. */
export function flatten(names: Names, result: unknown): unknown[] {
  if (typeof names !== "string") {
    return Object.entries<Names>(names).flatMap(([key, part]) => flatten(part, Object(result)[key]));
  }
  const isText = Array.isArray(result) || typeof Object(result).key === "string";
  if (isText || result instanceof Macro || /string|number|boolean/.test(typeof result)) return [result];
  throw new Error(`The derived field "${names}" got ${JSON.stringify(result)}, and not a number, text or boolean.`);
}

/** Gives the readings of a derivation's fields, by their place in it. The function runs when one is first needed. */
export function derivedReadings({ uses, compute }: Pick<Derivation, "uses" | "compute">, say: Say, on?: string) {
  let blank: unknown[] | undefined;
  return (place: number): Pick<Field, "kind" | "initial" | "decode" | "isValid"> => {
    function initial(): unknown {
      blank ??= compute(blankValues(uses, say));
      return blank[place];
    }
    return {
      get initial() {
        return initial() === true ? (on ?? true) : initial();
      },
      get kind() {
        return kindOf(initial());
      },
      isValid: () => true,
      decode(raw) {
        const kind = kindOf(initial());
        if (kind === "macro") return new Macro([raw], []);
        if (kind === "text") return raw;
        // Roll20 may give a blank for a hidden input that was never written.
        const text = raw || encode(initial(), say, on);
        if (kind === "flag") return on ? text === on : isTicked(text);
        // A function may give text at times, such as a dash for no value.
        return Number.isNaN(Number(text)) ? text : Number(text);
      },
    };
  };
}
