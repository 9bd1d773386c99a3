import { parseModifiers } from "./parse-modifiers.ts";
import { quote, RollError } from "./roll-error.ts";
import { Scanner } from "./scanner.ts";
import { type MathFunction, type Node, type Operator, rollsIn } from "./syntax.ts";

const maxDepth = 200;
/** The operators, loosest first. Sheets end dice early with "!/", to switch off the modifiers that follow. */
const levels = [/[+-]/y, /\*(?!\*)|%|(?!(?<=!)\/(?:k|\s*$))\//y, /\*\*/y];

// A plus sign must touch its term: "1 + + 2" is what a blank attribute leaves behind.
const signs = /-\s*|\+(?=[\w.({])/y;

const signedTerm = /\s*(?:-\s*|\+)(?=[\w.({])/y;
const signedNumber = /\s*\+[\d.]+(?![\d.dt])/iy;

/** Two like signs, as in `1d20 --2`. Roll20 refuses them after `/roll`, and makes an inline roll 0. */
export class DoubledSignError extends RollError {}

export interface DiceRules {
  /** Whether an outermost term that cannot be read ends the expression, where it would be an error. */
  dropsBrokenTerms?: boolean;
  /** Whether `+ +5` is 5. */
  takesDoubledPlus?: boolean;
  /** Whether any sign may follow itself, before any term. */
  takesDoubledSigns?: boolean;
  /** Whether a rollable table is a die, where it would be an error. */
  standInTables?: boolean | undefined;
}

/** From 8 to 38, so that two tables seldom roll alike. */
const sidesOfTable = (name: string) => 8 + [...name].reduce((sum, letter) => (sum * 7 + letter.charCodeAt(0)) % 31, 0);

class Parser extends Scanner {
  rules: DiceRules = {};
  dropped = "";
  private depth = 0;

  expression(level = 0): Node {
    const operators = levels[level];
    if (!operators) return this.signed();
    const first = this.expression(level + 1);
    const rest: [Operator, Node][] = [];
    for (let operator = this.take(operators); operator; operator = this.take(operators)) {
      this.refuseDoubled(operator);
      const operand = this.operand(level + 1);
      if (operand) rest.push([operator as Operator, operand]);
    }
    return rest.length > 0 ? { type: "chain", first, rest } : first;
  }

  private operand(level: number): Node | undefined {
    const mayDrop = this.rules.dropsBrokenTerms && this.depth === 0;
    const start = this.position - 1;
    try {
      return this.expression(level);
    } catch (error) {
      const isBroken = error instanceof RollError && error.fault === "syntax" && !(error instanceof DoubledSignError);
      if (!(mayDrop && isBroken)) throw error;
      this.dropped = this.text.slice(start);
      this.position = this.text.length;
      return undefined;
    }
  }

  /** Called just after an operator or a sign. */
  private refuseDoubled(sign: string): void {
    const { takesDoubledPlus, takesDoubledSigns } = this.rules;
    if (takesDoubledSigns || this.peek(signedTerm)?.trim() !== sign) return;
    if (takesDoubledPlus && this.peek(signedNumber)) return;
    const advice = `Put the second in brackets with its term, as in "${sign}(${sign}2)"`;
    throw new DoubledSignError(
      "syntax",
      `Cannot roll ${quote(this.text.trim())}: two "${sign}" signs meet. ${advice}.`,
    );
  }

  private signed(): Node {
    this.skip();
    const sign = this.take(signs);
    if (sign) this.refuseDoubled(sign.trim());
    const argument = this.term();
    this.skip();
    return sign?.startsWith("-") ? { type: "call", name: "negate", argument } : argument;
  }

  private term(): Node {
    const name = this.take(/(?:floor|ceil|round|abs)(?=\s*\()/iy)?.toLowerCase() as MathFunction | undefined;
    if (name) return { type: "call", name, argument: this.value() ?? this.fail('"("') };
    if (this.take(/\{/y)) return this.group();
    const count = this.value();
    const table = this.take(/t\[[^\]]*\]/iy);
    if (table && !this.rules.standInTables)
      throw new RollError("table", `Cannot roll ${quote(table)}: rollable tables belong to a game.`);
    if (!table && !this.take(count ? /d/iy : /d(?=[\d(f%])/iy)) return count ?? this.fail("a number or dice");
    return {
      type: "dice",
      count: count ?? { type: "number", value: 1 },
      sides: table ? { type: "number", value: sidesOfTable(table.toLowerCase()) } : this.sides(),
      modifiers: parseModifiers(this, "dice"),
    };
  }

  private sides(): Node | "F" {
    if (this.take(/f/iy)) return "F";
    if (this.take(/%/y)) return { type: "number", value: 100 };
    return this.value() ?? this.fail('the number of sides after "d"');
  }

  /** A number, or an expression in parentheses. */
  private value(): Node | undefined {
    const digits = this.take(/(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?/iy);
    if (digits) return { type: "number", value: Number(digits) };
    if (!this.take(/\s*\(/y)) return undefined;
    const inner = this.nested();
    return this.take(/\)/y) ? inner : this.fail('an operator or ")"');
  }

  private group(): Node {
    const members = [this.nested()];
    while (this.take(/,/y)) members.push(this.nested());
    if (!this.take(/\}/y)) this.fail('an operator, "," or "}"');
    if (new Set(members.map((member) => rollsIn(member).length > 0)).size > 1) {
      const advice = 'Write a bare number N as "0d0+N"';
      throw new RollError("syntax", `Cannot mix sum and M rolls in a roll group: ${quote(this.text)}. ${advice}.`);
    }
    return { type: "group", members, modifiers: parseModifiers(this, "group") };
  }

  private nested(): Node {
    if (++this.depth > maxDepth) throw new RollError("limit", `${quote(this.text)} nests over ${maxDepth} deep.`);
    const node = this.expression();
    this.depth--;
    return node;
  }
}

/** Parses a whole expression. With `allowRemark`, whatever follows a complete one is ignored, as in `1d100 vs 40`. */
export function parseDice(text: string, allowRemark = false, rules: DiceRules = {}): { node: Node; ignored: string } {
  const parser = new Parser(text);
  parser.rules = rules;
  const node = parser.expression();
  // Auto-calc fields end with a stray ")" or "}", or a crit range with no dice. None can change the total.
  while (parser.take(/[)}]|c[sf][<>=]?-?\d+/iy)) parser.skip();
  if (parser.rest && !allowRemark) parser.fail("an operator or the end");
  return { node, ignored: (parser.dropped || parser.rest).trim() };
}
