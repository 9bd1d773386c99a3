import type { Scope, SourceCode } from "eslint";
import type { CallExpression, Function as FunctionNode, Identifier, MemberExpression, Node } from "estree";

export const parentOf = (node: Node): Node => (node as Node & { parent: Node }).parent;

export const isFunction = (node: Node | undefined): node is FunctionNode =>
  node?.type === "FunctionExpression" || node?.type === "ArrowFunctionExpression";

export function variableOf(identifier: Identifier, code: SourceCode): Scope.Variable | undefined {
  for (let scope: Scope.Scope | null = code.getScope(identifier); scope; scope = scope.upper) {
    const variable = scope.set.get(identifier.name);
    if (variable) return variable;
  }
  return undefined;
}

/** Whether a call is to one of Roll20's own functions, and not to a sheet's wrapper of the same name. */
export function callsRoll20({ callee }: CallExpression, names: string[], code: SourceCode): boolean {
  if (callee.type !== "Identifier" || !names.includes(callee.name)) return false;
  return variableOf(callee, code)?.defs.length === 0;
}

export function stringIn(node: Node | null | undefined): string | undefined {
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  return node?.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

export const keyOf = ({ computed, property }: MemberExpression): string | undefined =>
  !computed && property.type === "Identifier" ? property.name : stringIn(property);

/** The `x.key` or `x["key"]` of which this is the `x`. */
export function memberOn(node: Node): MemberExpression | undefined {
  const parent = parentOf(node);
  return parent.type === "MemberExpression" && parent.object === node ? parent : undefined;
}

export function isAssigned(node: Node): boolean {
  const parent = parentOf(node);
  return parent.type === "AssignmentExpression" && parent.left === node;
}
