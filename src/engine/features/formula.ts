// A field in which a player types dice, such as 2d6+1. Only what is sure to roll, and to stay inside its roll, counts.
import { fieldCalls, type Settings } from "../declare/fields.ts";
import { macro } from "../declare/macro.ts";
import type { Field, List } from "../declare/model.ts";
import { labelFor, word } from "../declare/text.ts";
import type { Engine } from "../run/engine.ts";

const MAX_LENGTH = 200;
const MAX_DICE = 999;

const DICE = /(\d*)d(\d+|f|%)((?:(?:k[hl]?|d[hl]?|ro?[<>]?|c[sf][<>]?|[<>])\d+|![!p]?(?:[<>]?\d+)?)*)/g;
/** A label in square brackets names the term before it. */
const LABEL = /(?<=[\w%!)]) ?\[[\p{L}\d '-]+\](?= ?([-+*/)]|$))/gu;

/** Whether dice can be rolled, and some face is neither rolled again nor explodes. */
function canRoll(count: string, sides: string, modifiers: string): boolean {
  const [low, high] = sides === "f" ? [-1, 1] : [1, sides === "%" ? 100 : Number(sides)];
  const targets = modifiers.match(/(?<![a-z!])[<>]/g) ?? [];
  if (Number(count) > MAX_DICE || high < low || high > 1e6 || targets.length > 1) return false;
  const repeats = [...modifiers.matchAll(/(?:r(?!o)|![!p]?)([<>]?)(\d*)/g)];
  const isRepeated = (face: number) =>
    repeats.some(([, sign, point]) => {
      const limit = point ? Number(point) : high;
      return sign === ">" ? face >= limit : sign === "<" ? face <= limit : face === limit;
    });
  return Array.from({ length: Math.min(high - low + 1, 1000) }, (_, step) => low + step).some(
    (face) => !isRepeated(face),
  );
}

/** Gives the formula as a term that can stand anywhere in a roll, or nothing if it is none. */
export function parseFormula(typed: string): string | undefined {
  if (typed.length > MAX_LENGTH) return undefined;
  const text =
    typed
      .replace(/\s+/g, " ")
      .replace(/[\u2212\u2013]/g, "-")
      .replace(/\u00d7/g, "*")
      .trim() || "0";
  // Dice and numbers become "#", and a sum of those in brackets another, until one is left.
  let rest = text
    .replace(LABEL, "")
    .toLowerCase()
    .replace(DICE, (dice, count, sides, modifiers) => (canRoll(count, sides, modifiers) ? "#" : dice))
    .replace(/\/ ?(?![1-9]|0\.\d*[1-9])/g, "?")
    .replace(/\d+(\.\d+)?/g, "#")
    .replace(/ ?([-+*/()]) ?/g, "$1");
  for (let last = ""; last !== rest; ) {
    last = rest;
    rest = rest.replace(/(floor|ceil|round|abs)?\([-+]?#((\+-?|[-*/])#)*\)/g, "#");
  }
  if (!/^[-+]?#((\+-?|[-*/])#)*$/.test(rest)) return undefined;
  const code = text
    .replace(/^\+ ?/, "")
    .replace(/\[[^\]]*\]|[A-Z]/g, (part) => (part[1] || part === "F" ? part : part.toLowerCase()));
  return /^[\w.%!<>]+$/.test(code) ? code : `(${code})`;
}

export function formula(
  engine: Engine,
  section: List | undefined,
  name: string,
  settings: Settings & { initial?: string } = {},
): Field {
  const { initial = "" } = settings;
  const isValid = (raw: string) => parseFormula(raw) !== undefined;
  if (!isValid(initial)) throw new Error(`"initial" is "${initial}", which cannot be rolled.`);
  const words = {
    hint: word("bad-formula"),
    rule: word("bad-formula-in", { field: labelFor("field", name, settings.label) }),
  };
  const decode = (raw: string) => macro.raw(parseFormula(raw) ?? "0");
  return fieldCalls(engine, section).checked(name, { kind: "formula", initial, decode, isValid, ...words }, settings);
}
