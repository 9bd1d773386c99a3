import { quoted } from "../../common/text.ts";
import { type Aftermath, namesRead, type Run } from "../../playing/run.ts";
import { shrink } from "../../playing/shrink.ts";
import { placeAsCode, readPlace, type Step } from "../../playing/steps.ts";
import type { Tester } from "../../playing/tester.ts";
import { type Place, placeName } from "../../sheet/names.ts";

/** The places that a click both read and changed. */
function updatedBy(aftermath: Aftermath): Place[] {
  const read = namesRead(aftermath);
  const wasRead = ({ section, name }: Place) =>
    read.some((other) => (section ? other.endsWith(`_${name}`) : other === name));
  return Array.from(aftermath.changes.values(), ({ place }) => place).filter(wasRead);
}

/** Two clicks that both read before either wrote store the same value twice. */
function writesTwice({ calls }: Aftermath): boolean {
  const writes = calls.flatMap(({ name, args: [values] }) =>
    name === "setAttrs" ? Object.entries(Object(values)) : [],
  );
  return (
    new Set(writes.map(([name, value]) => `${name} ${typeof value === "object" ? "" : value}`)).size < writes.length
  );
}

/** Given a run's first click of a button and then a double click, finds out whether two fast clicks do as much as two slow ones. */
export async function checkDoubleClick(tester: Tester, run: Run, single: Aftermath): Promise<void> {
  const click = single.step;
  const places = updatedBy(single).filter(
    ({ section }) => section === undefined || tester.controls.sections.includes(section),
  );
  if (!writesTwice(run.last)) return;
  if (click?.verb !== "click" || places.length === 0 || !tester.wants("play-lost-update")) return;
  const at = tester.survey.listenerAt(click) ?? click.at;
  const identity = { rule: "play-lost-update", id: `lost ${at?.line}`, kind: "lost", at } as const;
  if (tester.seen.has(identity.id) || !tester.spare.allows(0.5)) return;
  const double: Step = { ...click, verb: "doubleClick" };
  const values = ({ sheet }: Run) => places.map((place) => readPlace(sheet, place));

  async function loss(steps: Step[]): Promise<{ place: Place; expected: string | undefined } | undefined> {
    const slowly = async (slow: Run) => [values(slow), (await slow.take(click as Step)) ? values(slow) : undefined];
    const [once, twice] = (await tester.replay([...steps.slice(0, -1), click as Step], slowly)) ?? [];
    if (!once || !twice || once.every((value, index) => value === twice[index])) return undefined;
    const fast = await tester.replay(steps, values);
    const index = once.findIndex((value, nth) => value !== twice[nth] && value === fast?.[nth]);
    const place = places[index];
    return place && { place, expected: twice[index] };
  }

  const played = [...run.steps.slice(0, run.steps.indexOf(click)), double];
  if (!(await loss(played)) || !tester.isNew(identity)) return;
  const steps = await shrink(played, async (some) => (await loss(some)) !== undefined, tester.spare);
  const lost = await loss(steps);
  if (!lost) return;
  const message = `A double click on ${quoted(click.name)} changes ${quoted(placeName(lost.place))} only once, because the second click reads before the first has written. Queue the clicks, so that each starts in the callback of the last one's setAttrs.`;
  const assertion = `assert.equal(${placeAsCode(lost.place)}, ${JSON.stringify(lost.expected)});`;
  tester.report({ ...identity, message, title: "a double click counts twice", assertion }, steps);
}
