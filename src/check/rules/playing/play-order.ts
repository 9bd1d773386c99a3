import type { Quirks } from "../../../harness/quirks.ts";
import { splitRowName } from "../../../roll20/names.ts";
import { groupBy } from "../../common/group-by.ts";
import { badValue, quoted } from "../../common/text.ts";
import type { Aftermath, Rewrite, Run } from "../../playing/run.ts";
import { shrink } from "../../playing/shrink.ts";
import { describeStep, placeAsCode, readPlace, type Step } from "../../playing/steps.ts";
import { comparing, type Proof } from "../../playing/symptom.ts";
import type { Tester } from "../../playing/tester.ts";
import { type Place, placeName } from "../../sheet/names.ts";
import { rule } from "../rule.ts";

const mostLags = 12;

/** The other answer to each question of order that is open about Roll20. */
const otherOrder: Partial<Quirks> = {
  callbackBeforeEvents: true,
  staleReadsInEvents: true,
  specificRowEventFirst: false,
};

/** A place that these steps leave otherwise when Roll20's events come in the other order. */
async function difference(tester: Tester, steps: Step[]) {
  const usual = await tester.replay(steps, ({ sheet, aftermaths }) => {
    const places = aftermaths.flatMap((one) => tester.survey.totalsOf(one)).map(({ place }) => place);
    return places.map((place) => ({ place, value: readPlace(sheet, place) ?? "" }));
  });
  const isSteady = (place: Place, value: string) =>
    !badValue.test(value) && !tester.census.restless.has(placeName(place));
  const differing = ({ sheet }: Run) =>
    usual?.find(({ place, value }) => (readPlace(sheet, place) ?? "") !== value && isSteady(place, value));
  return usual?.length ? tester.replay(steps, differing, otherOrder) : undefined;
}

async function raceIn(tester: Tester, played: Step[]): Promise<Proof | undefined> {
  if (!tester.spare.allows() || !(await difference(tester, played))) return undefined;
  let steps = played;
  // Shrinking keeps the last step, so first find the one after which the two orders part.
  for (let [same, parted] = [0, played.length]; parted - same > 1; steps = played.slice(0, parted)) {
    const middle = (same + parted) >> 1;
    if (await difference(tester, played.slice(0, middle))) parted = middle;
    else same = middle;
  }
  steps = await shrink(steps, async (some) => (await difference(tester, some)) !== undefined, tester.spare);
  const found = await difference(tester, steps);
  if (!found) return undefined;
  const { place, value } = found;
  const name = placeName(place);
  const message = `What ${quoted(name)} holds after ${describeStep(steps.at(-1))} depends on the order of events, which Roll20 does not promise. Listen to every field that the handler reads, or work it all out in one handler.`;
  const assertion = `assert.equal(${placeAsCode(place)}, ${JSON.stringify(value)});`;
  const at = tester.survey.listenerAt(steps.at(-1)) ?? tester.survey.fieldAt(place);
  const title = `${name} does not depend on the order of events`;
  return { id: "race", at, message, title, assertion, quirks: otherOrder, steps };
}

/** The handler that read a value which the same edit then changed, if nothing read it again. */
function earlyReader({ step, calls, changes, reads, writes, placeOf }: Aftermath): number | undefined {
  for (const [name, { call }] of step?.verb === "set" && /^[1-9]/.test(step.value) ? reads() : []) {
    const write = changes.has(name) && writes().get(name)?.call;
    const line = placeOf(call)?.line;
    if (write && calls.indexOf(write) > calls.indexOf(call) && placeOf(write)?.line !== line) return line;
  }
  return undefined;
}

/** A total lags if hearing the same edit again mends it: it was worked out from a value that was about to change. */
async function lagIn(tester: Tester, played: Step[]): Promise<Proof | undefined> {
  const last = played.at(-1) as Step & { verb: "set" };
  const echo: Step = { ...last, verb: "echo" };
  async function lagging(run: Run) {
    const [first, second] = [await run.take(echo), await run.take(echo)];
    const isSettled = ({ place, before, after }: Rewrite) =>
      !second?.changes.has(placeName(place)) &&
      !badValue.test(`${before} ${after}`) &&
      Number(before) !== Number(after);
    return first && tester.survey.totalsOf(first).find(isSettled);
  }
  const change = await tester.replay(played, lagging);
  if (!change || tester.seen.has(`play-stale ${placeName(change.place)}`)) return undefined;
  const [{ name, place }, at] = [change, change.writer()];
  const steps = await tester.shorten(played, async (run) => (await lagging(run))?.place.name === change.place.name);
  const message = `${quoted(name)} is one edit behind ${quoted(last.name)}, because it is worked out from a value that the same edit has yet to write. Listen to that value, or use the callback of its setAttrs.`;
  const test = comparing(`${name} follows at once`, place, "equal");
  return { id: name, kind: `${at?.line}`, at, message, steps: [...steps, echo], ...test };
}

export default rule("play-order", "warning", "A result that depends on the order of events", {
  /** Each field that a drop fills raises an event of its own. */
  *watch({ step, calls }) {
    const written = calls.flatMap(({ name, args: [values] }) =>
      step?.verb === "drop" && name === "setAttrs" ? Object.entries(Object(values)) : [],
    );
    const named = written.flatMap(([name, value]) => (value === "Sword" && splitRowName(name)) || []);
    for (const rows of groupBy(named, ({ section, field }) => `${section} ${field}`).values()) {
      const { section = "", field } = rows[0] ?? {};
      if (new Set(rows.map(({ id }) => id.toLowerCase())).size < 2) continue;
      const message = `One drop adds the same row to ${quoted(`repeating_${section}`)} more than once, because each field that it fills sets the handler off. Listen to one of them.`;
      const assertion = `assert.equal(sheet.rows(${JSON.stringify(section)}).filter((row) => row.get(${JSON.stringify(field)}) === "Sword").length, 1);`;
      yield { id: `twins ${section}`, at: step?.at, message, title: "a drop adds one row", assertion };
    }
  },
  async *ask(tester) {
    const suspects = [...groupBy(tester.census.log, earlyReader)].filter(([line]) => line !== undefined);
    for (const [, [first]] of suspects.slice(0, mostLags)) {
      const lag = first && tester.spare.allows() && (await lagIn(tester, first.history()));
      if (lag) yield lag;
    }
    for (const walk of tester.census.walks) {
      const race = await raceIn(tester, walk);
      // One finding is enough to tell an author that the order is open.
      if (race) return yield race;
    }
  },
});
