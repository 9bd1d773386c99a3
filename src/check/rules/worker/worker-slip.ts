import type { Rule as Eslint } from "eslint";
import type { Fault } from "../../common/finding.ts";
import { type Complaint, isCompiled, isMinified, lint } from "../../linting/index.ts";
import type { Subject } from "../../sheet/subject.ts";
import { rule } from "../rule.ts";

/** ESLint's rules that find mistakes and not matters of style, each with what the player meets. */
const slipRules = new Map<string, string>([
  ["no-undef", "the handler stops when it gets here"],
  ["no-const-assign", "the handler stops when it gets here"],
  ["no-dupe-keys", "the first value is lost"],
  ["no-duplicate-case", "the second case never runs"],
  ["no-dupe-else-if", "that branch never runs"],
  ["no-cond-assign", "the value is overwritten where it was to be compared"],
  ["no-constant-binary-expression", "the result is the same whatever the values are"],
  ["no-unsafe-negation", "the test is not the one that was meant"],
  ["no-unexpected-multiline", "two statements run together as one"],
  ["no-template-curly-in-string", "the text keeps its dollar sign and braces"],
  ["no-fallthrough", "one case runs on into the next"],
  ["no-sparse-arrays", "the list has a hole in it"],
  ["for-direction", "the loop never ends, or never starts"],
  ["use-isnan", "the test never notices a NaN"],
  ["valid-typeof", "the test always comes out the same"],
]);

/** Whether a complaint is about something that authors write on purpose. */
function isMeant({ ruleId, message, line, column, endColumn }: Complaint, lines: string[]): boolean {
  const text = lines[line - 1] ?? "";
  // `false && ...` is how code is switched off for a while, and minifiers write much that is a slip by hand.
  if (message.includes("constant truthiness") || isMinified(text)) return true;
  // A player never sees the log.
  if (ruleId === "no-template-curly-in-string") return /\blog\(/.test(text);
  // A key that is given the same value twice loses nothing.
  if (ruleId === "no-dupe-keys") return lines.slice(Math.max(0, line - 30), line - 1).includes(text);
  // Cases that all run on are counting down.
  if (ruleId === "no-fallthrough") return !/break|return/.test(lines.slice(Math.max(0, line - 9), line + 8).join());
  // A loop, or a test of what a call or a lookup gives, is how a result is kept and tested at once.
  const isLookup = /=.*[([]/.test(text.slice(column - 1, endColumn && endColumn - 1));
  return ruleId === "no-cond-assign" && (isLookup || /\b(?:while|for)\s*\(/.test(text));
}

/** Notes what a script leaves in the global scope, where the sheet's other scripts find it. */
const noteGlobals = (shared: Set<string>): Eslint.RuleModule => ({
  create: ({ sourceCode }) => ({
    Program(program) {
      const { variables, through } = sourceCode.getScope(program);
      for (const { name, defs } of variables) if (defs.length > 0) shared.add(name);
      for (const use of through) if (use.isWrite()) shared.add(use.identifier.name);
    },
  }),
});

async function findSlips({ markup: { scripts }, script }: Subject): Promise<Fault[]> {
  const code = script();
  if (scripts.every(({ source }) => isCompiled(source))) return [];
  // Libraries ask whether a global is there before they use it, and some make theirs through `self`.
  const shared = new Set(code.match(/(?<=typeof[\s(]+)[\w$]+|(?<=\b(?:window|self|globalThis|this)\.)[\w$]+/g));
  const linted = await lint(scripts, { globals: noteGlobals(shared) }, [...slipRules.keys()]);
  return linted.flatMap(({ script, complaints }) => {
    const lines = script.source.split("\n");
    return complaints.flatMap((complaint) => {
      const { ruleId, message, at } = complaint;
      const isUnknown = ruleId === "no-undef";
      if (isMeant(complaint, lines) || (isUnknown && shared.has(message.split("'")[1] ?? ""))) return [];
      const cause = isUnknown ? message : ruleId;
      return { at, cause, message: `${message.replace(/\.$/, "")} (${ruleId}), so ${slipRules.get(ruleId)}.` };
    });
  });
}

export default rule("worker-slip", "warning", "A plain JavaScript slip in a worker", { lint: findSlips });
