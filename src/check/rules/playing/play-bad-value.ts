import { badValue, quoted } from "../../common/text.ts";
import type { Edit } from "../../playing/census.ts";
import { edit, madeUpWords } from "../../playing/controls.ts";
import type { Aftermath, Rewrite, Run } from "../../playing/run.ts";
import { placeAsCode } from "../../playing/steps.ts";
import type { Survey } from "../../playing/survey.ts";
import { comparing, leavesOddEntry, type Proof, type Symptom } from "../../playing/symptom.ts";
import type { Tester } from "../../playing/tester.ts";
import { placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

/** A number with the tail that binary fractions leave, as in 0.30000000000000004, or with two signs. */
const misprint = /^-?\d+\.\d*(?:0{8}|9{8})\d{1,3}$|^[+-]{2}\d+$/;

function fixFor(word: string): string {
  if (word.endsWith("Infinity")) return "Guard the division against 0";
  if (word === "NaN") return "Read numbers with a fallback, as in Number(text) || 0";
  if (misprint.test(word))
    return word.includes(".") ? "Round it before it is stored" : "Add a sign only where there is none";
  return "Check that the value exists, and is text, before using it";
}

function fieldSymptom({ place, after, writer }: Rewrite, { step }: Aftermath, survey: Survey): Symptom {
  const at = writer() ?? survey.listenerAt(step) ?? survey.fieldAt(place);
  const name = quoted(placeName(place));
  const word = badValue.exec(after)?.[0] ?? after;
  const [isShown, isRolled] = [survey.isShown(place), survey.isRolled(place)];
  const effect = isShown
    ? "and the player sees that in the field"
    : isRolled
      ? "and a roll uses it"
      : "though no field shows it";
  const isAfterWord = step?.verb === "set" && madeUpWords.test(step.value);
  const harmless = !(isShown || isRolled) || word.endsWith("Infinity") || misprint.test(word);
  return {
    id: `bad ${name} ${misprint.test(word)}`,
    kind: `${harmless} ${survey.matters(place) && !isAfterWord && survey.likenessOf(at)}`,
    at,
    message: `${name} becomes ${quoted(word)}, ${effect}. ${fixFor(word)}.`,
    harmless,
    title: `${placeName(place)} is never ${word}`,
    assertion: `assert.ok(!${placeAsCode(place)}?.includes(${JSON.stringify(word)}));`,
  };
}

/** A NaN breaks or spoils any roll. An "undefined" matters only if the card shows it. */
function rolledBadValue({ calls, cards, placeOf }: Aftermath): Symptom | undefined {
  for (const call of calls.filter(({ name }) => name === "startRoll" || name === "finishRoll")) {
    const word = badValue.exec(
      call.name === "startRoll" ? String(call.args[0]) : Object.values(Object(call.args[1])).map(String).join(),
    )?.[0];
    if (!word || (word !== "NaN" && !cards.some(({ text }) => text.includes(word)))) continue;
    const at = placeOf(call);
    const message = `The worker puts ${quoted(word)} into a roll, so the roll fails or its card shows that. ${fixFor(word)}.`;
    const sent = `sheet.calls.filter(({ name }) => name.endsWith("Roll")).flatMap(({ args }) => [args[0], ...Object.values(args[1] ?? {})])`;
    const assertion = `assert.ok(!${sent}.map(String).join().includes(${JSON.stringify(word)}));`;
    return {
      id: `rolled ${at?.line} ${word}`,
      kind: `rolled ${word}`,
      at,
      message,
      title: `no roll holds ${word}`,
      assertion,
    };
  }
  return undefined;
}

/** Digits that are joined and not added give themselves away: "3.0" then counts otherwise than "3". */
async function* joinedDigits(tester: Tester): AsyncGenerator<Proof> {
  for (const { input, edits } of tester.census.sweeps.filter(({ input }) => input.isTyped)) {
    const [one, other] = [edits[0], edits.at(-1) as Edit];
    const { value, row } = other.step;
    const isJoined = ({ name, after }: Rewrite) =>
      /^\d{2,}$/.test(after) &&
      after.replaceAll(value, "") === one.changes.get(name)?.after.replaceAll(one.step.value, "").replaceAll(value, "");
    const total = tester.survey.totalsOf(other).find(isJoined);
    if (!total || tester.known.some(({ message }) => message.startsWith(`${quoted(input.name)} is text`))) continue;
    const steps = [...other.history(), edit(input, `${value}.0`, row)];
    const differs = ({ last }: Run) => {
      const { before, after } = last.changes.get(total.name) ?? {};
      return after?.includes(`${value}.`) && Number(after) !== Number(before) && before?.includes(value);
    };
    if (!(await tester.replay(steps, differs))) continue;
    const message = `${quoted(total.name)} becomes ${quoted(total.after)}, because ${quoted(input.name)} is text and "+" joins its digits on. Convert it with Number().`;
    const test = comparing(`${total.name} is a sum`, total.place, "equal");
    yield {
      id: total.name,
      at: total.writer(),
      message,
      harmless: true,
      steps: await tester.shorten(steps, differs),
      ...test,
    };
  }
}

export default rule("play-bad-value", "error", "NaN, undefined or the like in a field or a roll", {
  ask: joinedDigits,
  watch(aftermath, { survey, flaws }) {
    const { step, changes } = aftermath;
    // An option may really be called "undefined".
    const isEntered = (value: string) =>
      step?.verb === "set" && value.includes(step.value) && badValue.test(step.value);
    const isBad = ({ after, place }: Rewrite) =>
      badValue.test(after)
        ? !isEntered(after) &&
          (survey.isShown(place) ||
            survey.isRolled(place) ||
            place.name.endsWith("_max") ||
            !leavesOddEntry(aftermath.history()))
        : misprint.test(after) && survey.isShown(place) && !leavesOddEntry(aftermath.history());
    const all = [...changes.values()].filter(isBad).map((change) => fieldSymptom(change, aftermath, survey));
    const known = flaws.filter(({ rule }) => rule === "play-bad-value");
    // A handler that spoils a shown field often spoils a hidden one too, and one mend does for both.
    const isEcho = ({ harmless, at }: Symptom) =>
      harmless && [...all, ...known].some((other) => !other.harmless && other.at?.line === at?.line);
    return [...all.filter((symptom) => !isEcho(symptom)), rolledBadValue(aftermath) ?? []].flat();
  },
});
