/** `>` and `<` include the number itself, as they do in all of Roll20's dice. */
export interface Comparison {
  operator: ">" | "<" | "=";
  value: number;
}

export interface Modifiers {
  rerolls: { once: boolean; on: Comparison | undefined }[];
  /** No comparison means the top face. */
  explosions: { kind: "!" | "!!" | "!p"; on: Comparison | undefined }[];
  selections: { keep: boolean; highest: boolean; count: number }[];
  success?: Comparison;
  failure?: Comparison;
  /** No comparison means the usual face. */
  crits: (Comparison | undefined)[];
  fumbles: (Comparison | undefined)[];
  sort?: "ascending" | "descending";
  /** `mt` makes the total the number of faces that came up at least `least` times. */
  matches?: { least: number; on: Comparison | undefined };
}

export type Operator = "+" | "-" | "*" | "/" | "%" | "**";
export type MathFunction = "floor" | "ceil" | "round" | "abs";

export interface DiceNode {
  type: "dice";
  count: Node;
  sides: Node | "F";
  modifiers: Modifiers;
}

export interface GroupNode {
  type: "group";
  members: Node[];
  modifiers: Modifiers;
}

export type Node =
  | { type: "number"; value: number }
  | { type: "call"; name: MathFunction | "negate"; argument: Node }
  | { type: "chain"; first: Node; rest: [Operator, Node][] }
  | DiceNode
  | GroupNode;

export function meets(value: number, comparison: Comparison | undefined): boolean {
  if (!comparison) return false;
  if (comparison.operator === "=") return value === comparison.value;
  return comparison.operator === ">" ? value >= comparison.value : value <= comparison.value;
}

/** The dice and groups that an expression adds up, without looking inside them. */
export function rollsIn(node: Node): (DiceNode | GroupNode)[] {
  if (node.type === "number") return [];
  if (node.type === "call") return rollsIn(node.argument);
  if (node.type === "chain") return [node.first, ...node.rest.map(([, operand]) => operand)].flatMap(rollsIn);
  return [node];
}
