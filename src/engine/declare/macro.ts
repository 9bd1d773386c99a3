// Text for Roll20's chat. What stands in a macro's template is live; what is put into it never is.
import type { Field } from "./model.ts";
import type { Say, Text } from "./text.ts";
import type { Printable } from "./types.ts";

/** A macro, which may name fields of the sheet and of the section `S`. */
export class Macro<S extends string = never> {
  declare readonly scope: S;

  /** By its shape, since the build meets macros that a sheet's own bundled copy of this class made. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return Array.isArray((value as Macro | undefined)?.code);
  }

  constructor(
    readonly code: readonly string[],
    readonly values: readonly unknown[],
  ) {}
}

type ScopeOf<V> =
  V extends Printable<infer S> ? S : V extends Macro<infer S> ? S : V extends readonly Macro<infer S>[] ? S : never;

type Insert = Text | boolean | Printable<string> | Macro<string> | readonly Macro<string>[];

export function macro<V extends Insert[]>(code: TemplateStringsArray, ...values: V): Macro<ScopeOf<V[number]>> {
  return new Macro(code, values);
}

/** Text of your own that is live macro code, such as dice from a table. Never give it what a player typed. */
macro.raw = (code: string): Macro => new Macro([code], []);

/** Chat reads whatever reaches it as a macro, so each character that means something there becomes an entity. */
export const chatText = (text: string): string =>
  text.replace(/\r\n?/g, "\n").replace(/[\n"#$%&()*<=>?@[\\\]^_`{|}~]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** A number without an exponent, and without the dust of binary fractions. */
export function writeNumber(number: number): string {
  if (Number.isSafeInteger(number)) return `${number}`;
  if (!Number.isFinite(number)) return "0";
  return number.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 12 });
}

const isField = (value: unknown): value is Field => (value as Field | undefined)?.source === "field";
const isMacros = (value: unknown): value is Macro[] => Array.isArray(value) && value[0] instanceof Macro;

export const fieldsInMacro = ({ values }: Macro<string>): Field[] =>
  values.flat().flatMap((value) => (value instanceof Macro ? fieldsInMacro(value) : isField(value) ? [value] : []));

export interface MacroWriter {
  /** Gives text that is safe in chat. */
  text(text: Text): string;
  /** Gives the attribute call that stands for a field. */
  field(field: Field): { call: string; isNumber: boolean };
}

const isInRoll = (before: string): boolean =>
  before.split("[[").length > before.split("]]").length || /^\/(r|roll|gr|gmroll) [^\n]*$/.test(before);

const isInQuery = (before: string): boolean => before.lastIndexOf("?{") > before.lastIndexOf("}");

export function writeMacro({ code, values }: Macro<string>, writer: MacroWriter, start = ""): string {
  let text = start;
  // A number that may be negative needs brackets after an operator, and as a count of dice.
  function addNumber(number: string, after: string): void {
    const needsBrackets = isInRoll(text) && (/[-+*/%]\s*$/.test(text) || /^d/i.test(after));
    text += needsBrackets && !/^[\d.]+$/.test(number) ? `(${number})` : number;
  }
  code.forEach((piece, index) => {
    text += piece;
    if (index >= values.length) return;
    const [value, after = ""] = [values[index], code[index + 1]];
    if (value instanceof Macro || isMacros(value)) {
      for (const each of [value].flat()) text = writeMacro(each, writer, text);
    } else if (isField(value)) {
      const { call, isNumber } = writer.field(value);
      if (isNumber) addNumber(call, after);
      else text += call;
    } else if (typeof value === "number" || typeof value === "boolean") addNumber(writeNumber(Number(value)), after);
    else if (value === undefined || value === null) throw new Error(`A macro holds ${value} after "${text}".`);
    else text += writer.text(value as Text).replace(/,/g, isInQuery(text) ? "&#44;" : ",");
  });
  return text;
}

/** Writes a macro that a function made. Such a function has the values at hand, and so names no field. */
export const sayMacro = (made: Macro<string>, say: Say): string =>
  writeMacro(made, {
    text: (text) => chatText(say(text)),
    field({ name }) {
      throw new Error(`Only a roll's own macro can name the field "${name}". Read it, and put in its value.`);
    },
  });
