import { quote, RollError } from "../../roll20/dice/roll-error.ts";
import { decodeEntities } from "../../roll20/macro/entities.ts";
import { createCup } from "../dice/roll.ts";
import { didYouMean } from "../nearest.ts";
import { rollInline } from "./inline-rolls.ts";
import { type Line, readLines, rollsAt } from "./lines.ts";
import { computedFor, facesOf, notice, renderMessage, type Stage } from "./message.ts";
import { answerQueries } from "./queries.ts";
import { type AttributeSource, expandReferences } from "./references.ts";
import { slotPattern, withoutSlots, withTagMarks } from "./rich-text.ts";
import { withTargets } from "./targets.ts";
import type { ChatHost, ChatMessage, ChatQuirks, PendingRoll, RollResult, Speaker } from "./types.ts";
import { defaultChatQuirks } from "./types.ts";

export { RollError } from "../../roll20/dice/roll-error.ts";
export { createRoller, type Roller, seededRandom } from "../dice/roller.ts";
export * from "./types.ts";

const noErrorFlag = /&\{noerror\}/gi;

function resultsOf(line: Line, quirks: ChatQuirks): [string, RollResult][] {
  return [...line.fields].flatMap(([key, source]) => {
    const [roll] = rollsAt(source, line);
    if (!roll) return [];
    const { total: result, expression, terms } = roll;
    const rolls = terms.map((term) => ({ dice: term.count, sides: term.sides, results: facesOf([term], quirks) }));
    return [[key, { result, dice: facesOf(terms, quirks), expression, rolls }]];
  });
}

/** Sends a line's `&{tracker}` rolls to the turn order, and returns Roll20's complaint for each with no token. */
function track(line: Line, stage: Stage): ChatMessage[] {
  const keys = new Map([...line.fields].map(([key, source]) => [rollsAt(source, line)[0], key] as const).reverse());
  return line.rolls.flatMap((roll) => {
    if (!roll.tracker) return [];
    const key = keys.get(roll);
    const computed = key !== undefined && stage.quirks.trackerTakes === "computed" && computedFor(key, line, stage);
    const total = typeof computed === "string" ? Number(computed.trim() || Number.NaN) : roll.total;
    if (stage.host.track({ total, mode: roll.tracker })) return [];
    return [notice("This roll was meant for the turn tracker, but no token is selected.")];
  });
}

function expandRoll(source: string, speaker: Speaker, host: ChatHost, quirks: ChatQuirks) {
  // The flag may itself come from an attribute, so a missing one is an error only once all is expanded.
  const expanded = expandReferences(source, speaker, host, { quirks, forgivesMissing: true });
  if (expanded.missing && expanded.text.search(noErrorFlag) < 0) throw expanded.missing;
  return expanded;
}

/** A whisper may go to the start of a name, as in `/w Ada` for Ada Lovelace. */
function checkWhisper({ whisper }: Line, host: ChatHost): void {
  if (whisper === null || !host.players) return;
  const name = decodeEntities(whisper);
  const known = ["gm", ...host.players, ...host.everyone().map((character) => character.name)];
  if (known.some((other) => other.toLowerCase().startsWith(name.toLowerCase()))) return;
  throw new RollError("command", `No player or character is named ${quote(name)}.${didYouMean(name, known)}`);
}

/**
 * Takes a button's value, a typed command or the text of `startRoll` as far as rolling its dice. Resolves to null if
 * the player cancels a query, and rejects with a RollError if the text cannot be rolled.
 */
export async function beginRoll(source: string, speaker: Speaker, host: ChatHost): Promise<PendingRoll | null> {
  const quirks = Object.assign({}, defaultChatQuirks, host.quirks);
  const expanded = await withTargets(host, (informed) => expandRoll(source, speaker, informed, quirks));
  if (!expanded) return null;
  const { text, clicks, voice } = expanded;
  const translate = (key: string) => withTagMarks(withoutSlots(host.translate(key) ?? `&#91;${key}&#93;`));
  const translated = withoutSlots(text)
    .replace(noErrorFlag, "")
    .replace(/\^\{([^{}]*)\}/g, (_, key: string) => translate(key));
  const answered = await answerQueries(translated, host, quirks.cancelledQuery === "drop");
  if (answered === null) return null;
  const rules = { dropsBrokenTerms: quirks.brokenTermEndsRoll, takesDoubledPlus: quirks.doubledPlusRolls };
  const lines = readLines(answered, createCup(host.roll, { ...rules, standInTables: host.standInTables }), quirks);
  for (const line of lines) checkWhisper(line, host);
  for (const { expression } of lines.flatMap(({ rolls }) => rolls).filter(({ likeSigns }) => likeSigns)) {
    host.warn?.(`Two like signs meet in the roll ${quote(expression)}, so its total is 0.`);
  }
  for (const click of clicks) click();
  const isNobodys = voice.isWorker && !quirks.workerButtonsKnowCharacter;
  const buttonOwner = isNobodys ? { character: "" } : voice;
  return {
    character: voice.character,
    results: Object.fromEntries(lines.flatMap((line) => resultsOf(line, quirks))),
    finish(computed) {
      const stage = { host, speaker: voice, buttonOwner, quirks, computed: computed ?? {} };
      for (const line of lines.filter(({ style, body }) => style === "hidden" && /^!\w/.test(body)))
        host.modCommand?.(renderMessage({ ...line, template: undefined }, stage).text);
      return lines.flatMap((line) => [
        ...(line.style === "hidden" ? [] : [renderMessage(line, stage)]),
        ...track(line, stage),
      ]);
    },
  };
}

/** What Roll20 posts when a worker starts a roll and does not finish it in time. */
export const unfinishedRoll = (source: string): ChatMessage =>
  notice(`A roll was initiated by a character sheet, but it was not finished: ${source}`);

/** The value of an auto-calc field: arithmetic over attributes, in which a blank counts as 0 and dice are an error. */
export function autoCalc(formula: string, speaker: Speaker, host: AttributeSource): number {
  const refuseDice = () => {
    throw new RollError("syntax", `An auto-calc field cannot roll dice: ${quote(formula)}.`);
  };
  // Doubled signs are reported to break only rolls.
  const cup = createCup(refuseDice, { takesDoubledSigns: true });
  const expanded = expandReferences(formula, speaker, host, { blank: "0" }).text;
  const { text, rolls } = rollInline(withoutSlots(expanded), cup);
  return cup(text.replace(slotPattern, (_, index: string) => String(rolls[Number(index)]?.total))).total;
}
