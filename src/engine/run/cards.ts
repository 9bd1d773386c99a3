// Cards and rolls. A worker reaches chat only by starting a roll, whose card Roll20 posts when it is finished.
import type { Job } from "./job.ts";
import type { Roll20 } from "./roll20.ts";

export function post(roll20: Roll20, text: string): void {
  roll20.startRoll(text, ({ rollId }) => roll20.finishRoll(rollId, {}));
}

/** Every path of a job must do this, since Roll20 spoils a card that is not finished within 5 s. */
export function finishLastRoll(roll20: Roll20, { rolled = [] }: Job, computed: Record<string, string> = {}): void {
  const last = rolled[rolled.length - 1];
  if (last) roll20.finishRoll(last.rollId, computed);
}

/** Gives `then` the same job with one more result. */
export function rollFor(roll20: Roll20, job: Job, text: string, then: (next: Job) => void): void {
  finishLastRoll(roll20, job);
  roll20.startRoll(text, (roll) => then({ ...job, rolled: [...(job.rolled ?? []), roll] }));
}
