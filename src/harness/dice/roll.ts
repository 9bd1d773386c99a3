import { type DiceRules, parseDice } from "../../roll20/dice/parse.ts";
import { quote, RollError } from "../../roll20/dice/roll-error.ts";
import { type DiceNode, type GroupNode, type Node, type Operator, rollsIn } from "../../roll20/dice/syntax.ts";
import { type Die, kept, rollPool, select, tally } from "./pool.ts";
import type { Roller } from "./roller.ts";

export interface Roll {
  expression: string;
  total: number;
  /** The text after the complete expression. */
  ignored: string;
  /** One for each `NdM` in the expression. */
  terms: { count: number; sides: number | "F"; dice: Die[] }[];
}

/** Rolls expressions, as in `4d6kh3+2`. With `allowRemark`, any text may follow the expression. */
export type DiceCup = (expression: string, allowRemark?: boolean, field?: string) => Roll;

const maxDice = 100_000;
const maxSides = 1_000_000_000;

const functions = { floor: Math.floor, ceil: Math.ceil, round: Math.round, abs: Math.abs, negate: (n: number) => -n };
const operations: Record<Operator, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "**": (a, b) => a ** b,
};

function calculate(
  node: Node,
  totalOf: (roll: DiceNode | GroupNode) => number,
  checked: (value: number) => number,
): number {
  const inner = (part: Node) => calculate(part, totalOf, checked);
  if (node.type === "number") return checked(node.value);
  if (node.type === "call") return functions[node.name](inner(node.argument));
  if (node.type !== "chain") return totalOf(node);
  return node.rest.reduce(
    (sum, [operator, operand]) => checked(operations[operator](sum, inner(operand))),
    inner(node.first),
  );
}

function evaluate(root: Node, expression: string, roll: Roller, spend: (dice: number) => void): Omit<Roll, "ignored"> {
  const terms: Roll["terms"] = [];
  const pools = new Map<DiceNode, Die[]>();
  const groupTotals = new Map<GroupNode, number>();
  const refuse = (reason: string): never => {
    throw new RollError("syntax", `Cannot roll ${quote(expression)}: ${reason}.`);
  };
  // Asked at each step, since a group or a second division could make a number of it again.
  const finite = (value: number) =>
    Number.isFinite(value) ? value : refuse("it divides by zero, or its total is too large");
  const total = (node: Node): number => calculate(node, totalOfTerm, finite);
  const faces = (node: DiceNode) => kept(pool(node)).map((die) => die.value);

  function totalOfTerm(term: DiceNode | GroupNode): number {
    if (term.type === "dice") return tally(faces(term), term.modifiers);
    if (!groupTotals.has(term)) groupTotals.set(term, rollGroup(term));
    return groupTotals.get(term) ?? 0;
  }

  function pool(node: DiceNode): Die[] {
    const rolled = pools.get(node);
    if (rolled) return rolled;
    const count = Math.round(total(node.count));
    const sides = node.sides === "F" ? "F" : Math.round(total(node.sides));
    if (!(count >= 0)) refuse(`there cannot be ${count} dice`);
    if (sides !== "F" && !(sides >= 0 && sides <= maxSides)) refuse(`a die cannot have ${sides} sides`);
    spend(count);
    let paid = count;
    const dice = rollPool(count, sides, node.modifiers, (die) => {
      if (paid-- <= 0) spend(1);
      return roll(die);
    });
    pools.set(node, dice);
    terms.push({ count, sides, dice });
    return dice;
  }

  function rollGroup({ members, modifiers }: GroupNode): number {
    const results = members.map((member) => {
      const start = terms.length;
      return { value: total(member), dropped: false, terms: terms.slice(start) };
    });
    const [only] = members;
    const diceTerms = only && members.length === 1 ? rollsIn(only).filter((term) => term.type === "dice") : [];
    if (!only || diceTerms.length === 0) {
      select(results, modifiers);
      const losers = results.filter((result) => result.dropped).flatMap((result) => result.terms);
      for (const die of losers.flatMap((term) => term.dice)) die.dropped = true;
      return tally(
        kept(results).map((result) => result.value),
        modifiers,
      );
    }
    // With one member, the modifiers work on its single dice: "{3d20+5}>21" adds 5 to each die.
    select(diceTerms.flatMap(pool), modifiers);
    if (!modifiers.success) return total(only);
    if (diceTerms.length > 1) refuse("a group of one that counts successes may hold only one set of dice");
    const withFace = (face: number) => calculate(only, (term) => (term.type === "dice" ? face : total(term)), finite);
    return tally(diceTerms.flatMap(faces).map(withFace), modifiers);
  }

  const result = finite(total(root));
  return { expression, total: result === 0 ? 0 : result, terms };
}

/** The rolls of one message, which share a limit on how many dice they may use. */
export function createCup(roll: Roller, rules: DiceRules = {}): DiceCup {
  let used = 0;
  return (text, allowRemark, field) => {
    const rollDie: Roller = (sides) => roll(sides, field);
    const expression = text.trim();
    const { node, ignored } = parseDice(expression, allowRemark, rules);
    const rolled = evaluate(node, expression, rollDie, (dice) => {
      used += dice;
      if (used <= maxDice) return;
      const cause = dice === 1 ? "it never stops exploding or rerolling" : "that is too many dice";
      throw new RollError("limit", `Cannot roll ${quote(expression)}: ${cause} (the limit is ${maxDice} a message).`);
    });
    return { ...rolled, ignored };
  };
}

/** Whether any die that counts is in its crit or fumble range. */
export const hasDie = ({ terms }: Roll, kind: "crit" | "fumble"): boolean =>
  terms.some((term) => kept(term.dice).some((die) => die[kind]));
