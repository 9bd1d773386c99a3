// Text for Roll20's chat. What stands in a macro's template is live; what is put into it never is.
import type { Named, Printable } from "./readable.ts";
import type { Say, Text } from "./text.ts";

/** A macro, which may name fields of the sheet and of the section `S`. `_RowFields` names the latter in messages. */
export class Macro<S extends string = never, _RowFields = never> {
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

export type ScopeOf<V> =
  V extends Printable<infer S> ? S : V extends Macro<infer S> ? S : V extends readonly Macro<infer S>[] ? S : never;

type RowFieldsOf<V> = V extends Printable<""> ? never : V extends Named<infer N> ? N : never;

export type Insert = Text | boolean | Printable<string> | Macro<string> | readonly Macro<string>[];

export function macro<V extends Insert[]>(
  code: TemplateStringsArray,
  ...values: V
): Macro<ScopeOf<V[number]>, RowFieldsOf<V[number]>> {
  return new Macro(code, values);
}

/** How a macro names a field. */
export interface Mention {
  field: Printable<string>;
  /** Whether its value is macro code, and not text. */
  isCode?: boolean;
  /** Inside a query: how many queries it passes through as a part of their answer. */
  answers?: number;
}

export interface MacroWriter {
  /** Gives text that is safe in chat. */
  text(text: Text): string;
  /** Gives the attribute call that stands for a field. */
  field(mention: Mention): { call: string; isNumber: boolean };
}

/** A part of a macro that writes itself, given the code on either side of it. */
export class Piece {
  /** By its shape, as a macro is. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return typeof (value as Piece | undefined)?.write === "function";
  }

  constructor(readonly write: (writer: MacroWriter, before: string, after: string) => string) {}
}

/** Live macro code: text of your own such as dice from a table, or a choice whose ids are code. Never typed text. */
macro.raw = <S extends string = never>(code: string | Printable<S>): Macro<NoInfer<S>> =>
  typeof code === "object"
    ? new Macro([""], [new Piece((writer) => writer.field({ field: code, isCode: true }).call)])
    : new Macro([code], []);

const entity = (mark: string): string => `&#${mark.charCodeAt(0)};`;

/** Chat reads whatever reaches it as a macro, and a line that starts with `!` or `/` as a command. */
export const chatText = (text: string): string =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/[\n"#$%&()*<=>?@[\\\]^_`{|}~]/g, entity)
    .replace(/^(\s*)([!/])/, (_, space, mark) => space + entity(mark));

export const withoutCommas = (text: string): string => text.replace(/,/g, entity);

/** Code as a query's answer, from which Roll20 takes one layer of entities. It fills in calls before it asks. */
export const asAnswer = (code: string): string =>
  code.replace(/[@%^]\{[^{}]*\}|&(?=#|amp;)|[,|}]/g, (mark) =>
    mark[1] ? mark : mark === "&" ? "&amp;" : entity(mark),
  );

/** A number without an exponent, and without the dust of binary fractions. */
export function writeNumber(number: number): string {
  if (Number.isSafeInteger(number)) return `${number}`;
  if (!Number.isFinite(number)) return "0";
  return number.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 12 });
}

const isField = (value: unknown): value is Printable<string> & { kind: string } => Object(value).source === "field";
const isMacros = (value: unknown): value is Macro[] => Array.isArray(value) && value[0] instanceof Macro;

export const isInRoll = (before: string): boolean =>
  before.split("[[").length > before.split("]]").length || /(^|\n)\/(r|roll|gr|gmroll) [^\n]*$/.test(before);

const isInQuery = (before: string): boolean => before.lastIndexOf("?{") > before.lastIndexOf("}");

/** Roll20 breaks on two signs in a row, so what may have one needs brackets after an operator, and as a count of dice. */
export function asOperand(operand: string, before: string, after: string): string {
  const isExposed = isInRoll(before) && (/[-+*/%]\s*$/.test(before) || /^d/i.test(after));
  return isExposed && !/^[\d.]+$/.test(operand) ? `(${operand})` : operand;
}

function writeValue(value: unknown, writer: MacroWriter, before: string, after: string): string {
  if (value instanceof Piece) return value.write(writer, before, after);
  if (value instanceof Macro || isMacros(value)) {
    return [value].flat().reduce((text, each) => text + writeMacro(each, writer, before + text, after), "");
  }
  // Text that is a whole term of a sum may start with a sign, too.
  const asTerm = (text: string) => (/^[\w!<>]/.test(after) || isInQuery(before) ? text : asOperand(text, before, ""));
  if (isField(value)) {
    const { call, isNumber } = writer.field({ field: value });
    return isNumber ? asOperand(call, before, after) : /text|choice/.test(value.kind) ? asTerm(call) : call;
  }
  if (typeof value === "number" || typeof value === "boolean") return asOperand(writeNumber(+value), before, after);
  if (value === undefined || value === null) throw new Error(`A macro holds ${value} after "${before}".`);
  const text = writer.text(value as Text);
  return isInQuery(before) ? withoutCommas(text) : /^\s*[-+]/.test(text) ? asTerm(text) : text;
}

export const writeMacro = ({ code, values }: Macro<string>, writer: MacroWriter, before = "", after = ""): string =>
  code.reduce((start, piece, index) => {
    const text = start + piece;
    const next = code[index + 1] || after;
    return index < values.length ? text + writeValue(values[index], writer, before + text, next) : text;
  }, "");

/** Writes a macro that a function made. Such a function has the values at hand, and so names no field. */
export const sayMacro = (made: Macro<string>, say: Say): string =>
  writeMacro(made, {
    text: (text) => chatText(say(text)),
    field({ field }) {
      throw new Error(`Only a roll's own macro can name the field "${field.name}". Read it, and put in its value.`);
    },
  });
