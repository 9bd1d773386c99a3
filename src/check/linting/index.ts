// Reads the worker's code with ESLint, which takes longer to load than a whole build and so is loaded only here.
import type { Linter, Rule } from "eslint";
import type { Block } from "../../roll20/markup/index.ts";
import type { Flaw } from "../common/finding.ts";
import { within } from "../common/text.ts";
import { slipRules, workerGlobals } from "../rules/worker/worker-slip.ts";
import type { Subject } from "../sheet/subject.ts";
import { earlyUse } from "./early-use.ts";
import { valueUse } from "./value-use.ts";

/** Minifiers write on purpose much that is a slip by hand. */
const longestWrittenLine = 500;

/** Notes what a script leaves in the global scope, where the sheet's other scripts find it. */
const noteGlobals = (shared: Set<string>): Rule.RuleModule => ({
  create: ({ sourceCode }) => ({
    Program(program) {
      const { variables, through } = sourceCode.getScope(program);
      for (const { name, defs } of variables) if (defs.length > 0) shared.add(name);
      for (const use of through) if (use.isWrite()) shared.add(use.identifier.name);
    },
  }),
});

function flawOf({ ruleId, message, line, column }: Linter.LintMessage, script: Block): Flaw {
  const at = within(script, { line, column });
  if (ruleId?.startsWith("roll20/"))
    return { rule: "worker-misuse", at, cause: message.replace(/^"[^"]*"|\. .*/g, ""), message };
  const effect = slipRules.get(ruleId ?? "");
  const complaint = `${message.replace(/\.$/, "")} (${ruleId}), so ${effect}.`;
  return { rule: "worker-slip", at, cause: ruleId === "no-undef" ? message : `${ruleId}`, message: complaint };
}

export async function lintingFlaws(subject: Subject): Promise<Flaw[]> {
  const { scripts } = subject.markup;
  if (scripts.length === 0) return [];
  const [{ Linter }, { default: globals }] = await Promise.all([import("eslint/universal"), import("globals")]);
  const shared = new Set<string>();
  const own = { early: earlyUse, values: valueUse(subject), globals: noteGlobals(shared) };
  const config: Linter.Config = {
    languageOptions: { sourceType: "script", globals: { ...globals.worker, ...workerGlobals } },
    linterOptions: { noInlineConfig: true },
    plugins: { roll20: { rules: own } },
    rules: Object.fromEntries([
      ...Array.from(slipRules.keys(), (id) => [id, "error"]),
      ...Object.keys(own).map((id) => [`roll20/${id}`, "error"]),
    ]),
  };
  const linter = new Linter();
  const results = scripts.map((script) => ({ script, messages: linter.verify(script.source, config) }));
  const code = scripts.map(({ source }) => source).join("\n");
  // Libraries ask whether a global is there before they use it, and some make theirs through `self`.
  for (const [name] of code.matchAll(/(?<=typeof[\s(]+)[\w$]+|(?<=\b(?:window|self|globalThis|this)\.)[\w$]+/g))
    shared.add(name);

  return results.flatMap(({ script, messages }) => {
    const lines = script.source.split("\n");
    const isWanted = ({ ruleId, line, message }: Linter.LintMessage) => {
      // A syntax error has no rule, and is found by loading the worker.
      if (!ruleId || ruleId.startsWith("roll20/")) return Boolean(ruleId);
      // `false && ...` is how code is switched off for a while.
      if (message.includes("constant truthiness")) return false;
      // A key that is given the same value twice loses nothing.
      if (ruleId === "no-dupe-keys" && lines.slice(Math.max(0, line - 30), line - 1).includes(lines[line - 1] ?? ""))
        return false;
      const isShared = ruleId === "no-undef" && shared.has(message.split("'")[1] ?? "");
      return !isShared && (lines[line - 1]?.length ?? 0) < longestWrittenLine;
    };
    return messages.filter(isWanted).map((message) => flawOf(message, script));
  });
}
