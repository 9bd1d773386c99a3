// Reads the worker's code with ESLint, which takes longer to load than a whole build and so is loaded only here.
import type { Linter, Rule, SourceCode } from "eslint";
import type { Block } from "../../roll20/markup/index.ts";
import { within } from "../../roll20/position.ts";
import type { Spot } from "../common/finding.ts";

export type Complaint = Linter.LintMessage & { ruleId: string; at: Spot };

const provided = `on getAttrs setAttrs getSectionIDs setSectionOrder generateRowID generateUUID removeRepeatingRow
  getTranslationByKey getTranslationLanguage setDefaultToken getActiveCharacterId getActiveRepeatingField startRoll
  finishRoll $20 _ log window trigger forceSheetRender populateListOptions getCompendiumPage getCompendiumQuery
  startCharactermancer finishCharactermancer changeCharmancerPage getCharmancerData deleteCharmancerData
  setCharmancerText setCharmancerOptions disableCharmancerOptions showChoices hideChoices changeCompendiumPage
  addRepeatingSection getRepeatingSections clearRepeatingSections clearRepeatingSectionById`;

/** What Roll20 adds to the globals of a Web Worker. */
const workerGlobals = Object.fromEntries(provided.split(/\s+/).map((name) => [name, true]));

export const isMinified = (line: string): boolean => line.length >= 500;

/** Whether nearly all of a script is minified. */
export const isCompiled = (source: string): boolean =>
  source.split("\n").filter(isMinified).join("").length > 0.95 * source.length;

const parsed = new WeakMap<Block, SourceCode>();

/** Runs rules of our own, and those of ESLint's that have these ids. */
export async function lint(scripts: Block[], own: Record<string, Rule.RuleModule>, ids: string[] = []) {
  if (scripts.length === 0) return [];
  const [{ Linter }, { default: globals }] = await Promise.all([import("eslint/universal"), import("globals")]);
  const config: Linter.Config = {
    languageOptions: { sourceType: "script", globals: { ...globals.worker, ...workerGlobals } },
    linterOptions: { noInlineConfig: true },
    plugins: { roll20: { rules: own } },
    rules: Object.fromEntries([...ids, ...Object.keys(own).map((id) => `roll20/${id}`)].map((id) => [id, "error"])),
  };
  return scripts.map((script) => {
    const linter = new Linter();
    const messages = linter.verify(parsed.get(script) ?? script.source, config);
    parsed.set(script, linter.getSourceCode());
    // A syntax error has no rule, and is found by loading the worker.
    const complaints = messages.flatMap(({ ruleId, ...rest }): Complaint[] =>
      ruleId ? [{ ...rest, ruleId, at: within(script, rest) }] : [],
    );
    return { script, complaints };
  });
}
