// Roll20's calls as steps of a generator. It resumes inside each callback, where a promise would lose the character.
import type { Attrs, EventInfo, StartedRoll, Value } from "../../harness/api.ts";
import { roll20 } from "./roll20.ts";

export type Steps<Result = void> = Generator<(resume: (answer?: unknown) => void) => void, Result, unknown>;

function* call<Answer>(start: (resume: (answer?: Answer) => void) => void): Steps<Answer> {
  return (yield start) as Answer;
}

function take(steps: Steps, answer?: unknown): void {
  const next = steps.next(answer);
  if (!next.done) next.value((reply) => take(steps, reply));
}

export function when(events: string, handler: (info: EventInfo) => Steps): void {
  roll20.on(events, (info) => take(handler(info)));
}

export const read = (...names: string[]) =>
  call<Record<string, Value | undefined>>((resume) => roll20.getAttrs(names, resume));

export function* readOne(name: string): Steps<Value | undefined> {
  return (yield* read(name))[name];
}

/** Waits on a read that follows it, since nobody knows whether a write that changes nothing calls back. */
export function* write(values: Attrs, options?: { silent: true }): Steps {
  roll20.setAttrs(values, options);
  yield* read("character_name");
}

export const writeSilently = (values: Attrs): Steps => write(values, { silent: true });

export const rowIds = (section: string) => call<string[]>((resume) => roll20.getSectionIDs(section, resume));

/** Text that has never been stored. It is also a row's id. */
export const unique = (): string => roll20.generateRowID();

export function* removeRows(section: string): Steps {
  for (const id of yield* rowIds(section)) roll20.removeRepeatingRow(`repeating_${section}_${id}`);
}

export function* roll(text: string, computed?: Record<string, number>): Steps<StartedRoll["results"]> {
  const { rollId, results } = yield* call<StartedRoll>((resume) => roll20.startRoll(text, resume));
  roll20.finishRoll(rollId, computed);
  return results;
}

/** Gives events that are on their way time to arrive. A timer would lose the character, so it makes round trips. */
export function* settle(): Steps {
  for (let trip = 0; trip < 20; trip++) yield* read("character_name");
}
