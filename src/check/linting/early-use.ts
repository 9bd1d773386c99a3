// Roll20 answers a worker later, through a callback. This finds code that does not wait for the answer.
import type { Rule, Scope, SourceCode } from "eslint";
import type { CallExpression, Function as FunctionNode, Node } from "estree";
import { quoted } from "../common/text.ts";
import { callsRoll20, isAssigned, isFunction, keyOf, memberOn, parentOf, stringIn } from "./syntax.ts";

const askers = ["getAttrs", "getSectionIDs"];

const startOf = ({ range }: Node) => range?.[0] ?? 0;
const endOf = ({ range }: Node) => range?.[1] ?? 0;

/** As in `update.total = 1` and `names.push(name)`. */
function isFilled({ identifier }: Scope.Reference): boolean {
  const member = memberOn(identifier);
  return member !== undefined && (isAssigned(member) || keyOf(member) === "push");
}

/** Whether a node runs after a call, and not in another branch instead of it. */
function follows(node: Node, call: Node): boolean {
  for (let statement = call; endOf(statement) < endOf(node); statement = parentOf(statement)) {
    const block = parentOf(statement);
    const siblings: Node[] =
      block.type === "BlockStatement" ? block.body : block.type === "SwitchCase" ? block.consequent : [];
    const isExit = (other: Node) =>
      other.type === "ReturnStatement" && endOf(other) > startOf(call) && endOf(other) < startOf(node);
    if (siblings.some(isExit)) return false;
  }
  let around = node;
  while (startOf(around) > startOf(call)) around = parentOf(around);
  return startOf(node) >= endOf(call) && around.type === "BlockStatement";
}

function isSent({ identifier }: Scope.Reference, code: SourceCode): boolean {
  const call = parentOf(identifier);
  return call.type === "CallExpression" && callsRoll20(call, ["setAttrs", "getAttrs"], code);
}

/** The first use of each variable that the callback gives a value, among the statements that run before it. */
function* earlyReads(call: CallExpression, callback: FunctionNode, code: SourceCode): Generator<Scope.Reference> {
  const caller = code.getScope(call).variableScope;
  if ("async" in caller.block && caller.block.async) return;
  const inside = code.scopeManager.acquire(callback)?.through ?? [];
  for (const variable of new Set(inside.filter((use) => use.isWrite() || isFilled(use)).map((use) => use.resolved))) {
    const isReplaced = inside.some((use) => use.resolved === variable && use.isWrite());
    const next = variable?.references.find(
      (use) => use.from.variableScope === caller && follows(use.identifier, call) && !isFilled(use),
    );
    // An object that is handed on may well be looked at after it is filled.
    if (next?.isReadOnly() && (isReplaced || isSent(next, code))) yield next;
  }
}

function misuseOf(call: CallExpression, code: SourceCode): string | undefined {
  const [first, second] = call.arguments;
  if (callsRoll20(call, ["setAttrs"], code)) {
    const isSilent = /^\{\s*["']?silent["']?\s*:\s*["']|^["']silent/.test(second ? code.getText(second) : "");
    return isSilent
      ? "This is not how setAttrs is made silent, so it still sets listeners off. Pass { silent: true }."
      : undefined;
  }
  if (!callsRoll20(call, askers, code)) return undefined;
  const name = code.getText(call.callee);
  if (name === "getAttrs" && stringIn(first) !== undefined) {
    return "getAttrs takes a list of names, so this call reads nothing. Put the name in [ ].";
  }
  const isAlone = call.arguments.length === 1 && first?.type !== "SpreadElement";
  return isAlone
    ? `${name} returns nothing and this call has no callback, so its answer is lost. Pass a function that takes it.`
    : undefined;
}

export const earlyUse: Rule.RuleModule = {
  create: (context) => ({
    CallExpression(call) {
      const { sourceCode: code } = context;
      const message = misuseOf(call, code);
      if (message) context.report({ node: call, message });
      const [, callback] = call.arguments;
      if (!isFunction(callback) || !callsRoll20(call, askers, code)) return;
      for (const { identifier } of earlyReads(call, callback, code)) {
        const early = `${quoted(identifier.name)} is used before ${code.getText(call.callee)} has answered, so it still holds its old value. Move this code into the callback.`;
        context.report({ node: identifier, message: early });
      }
    },
  }),
};
