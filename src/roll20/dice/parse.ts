import { parseModifiers } from "./parse-modifiers.ts";
import { quote, RollError } from "./roll-error.ts";
import { Scanner } from "./scanner.ts";
import { type MathFunction, type Node, type Operator, rollsIn } from "./syntax.ts";

const maxDepth = 200;
/** The operators, loosest first. Sheets end dice early with "!/", to switch off the modifiers that follow. */
const levels = [/[+-]/y, /\*(?!\*)|%|(?!(?<=!)\/(?:k|\s*$))\//y, /\*\*/y];

class Parser extends Scanner {
  /** Whether an outermost term that cannot be read ends the expression, where it would be an error. */
  dropsBrokenTerms = false;
  private depth = 0;

  expression(level = 0): Node {
    const operators = levels[level];
    if (!operators) return this.signed();
    const first = this.expression(level + 1);
    const rest: [Operator, Node][] = [];
    for (let operator = this.take(operators); operator; operator = this.take(operators)) {
      const operand = this.operand(level + 1);
      if (operand) rest.push([operator as Operator, operand]);
    }
    return rest.length > 0 ? { type: "chain", first, rest } : first;
  }

  private operand(level: number): Node | undefined {
    const mayDrop = this.dropsBrokenTerms && this.depth === 0;
    try {
      return this.expression(level);
    } catch (error) {
      if (!(mayDrop && error instanceof RollError && error.fault === "syntax")) throw error;
      this.position = this.text.length;
      return undefined;
    }
  }

  private signed(): Node {
    this.skip();
    // A plus sign must touch its term: "1 + + 2" is what a blank attribute leaves behind.
    const sign = this.take(/-\s*|\+(?=[\w.({])/y);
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
    if (table) throw new RollError("table", `Cannot roll ${quote(table)}: rollable tables belong to a game.`);
    if (!this.take(count ? /d/iy : /d(?=[\d(f])/iy)) return count ?? this.fail("a number or dice");
    const sides = this.take(/f/iy) ? "F" : (this.value() ?? this.fail('the number of sides after "d"'));
    return {
      type: "dice",
      count: count ?? { type: "number", value: 1 },
      sides,
      modifiers: parseModifiers(this, "dice"),
    };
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
export function parseDice(text: string, allowRemark = false, dropsBrokenTerms = false): Node {
  const parser = new Parser(text);
  parser.dropsBrokenTerms = dropsBrokenTerms;
  const node = parser.expression();
  // Auto-calc fields end with a stray ")" or "}", or a crit range with no dice. None can change the total.
  while (parser.take(/[)}]|c[sf][<>=]?-?\d+/iy)) parser.skip();
  if (parser.rest && !allowRemark) parser.fail("an operator or the end");
  return node;
}
