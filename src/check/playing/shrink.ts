import type { Budget } from "./budget.ts";
import { bringsRow, type Step } from "./steps.ts";

/** Drops the steps whose row is never added. */
const withoutOrphans = (steps: Step[]): Step[] =>
  steps.filter(({ row }) => !row || steps.some((other) => bringsRow(other) && other.row === row));

/**
 * Drops steps for as long as the fault still shows and the budget lasts. The last step stays, since that is the one
 * that shows it.
 */
export async function shrink(steps: Step[], shows: (steps: Step[]) => Promise<boolean>, budget: Budget) {
  const last = steps.at(-1);
  const tried = new Set<string>();
  let best = steps;

  async function attempt(some: Step[], share = 1): Promise<boolean> {
    const candidate = withoutOrphans(some);
    const key = candidate.map((step) => steps.indexOf(step)).join();
    if (candidate.length >= best.length || candidate.at(-1) !== last || tried.has(key) || !budget.allows(share))
      return false;
    tried.add(key);
    if (!(await shows(candidate))) return false;
    best = candidate;
    return true;
  }

  // Most faults need only the last few steps, and the rows that those are in: worth trying even over budget.
  for (const tail of [steps.slice(-1), steps.slice(-2), steps.slice(-6)]) {
    const isNeeded = (step: Step) =>
      tail.includes(step) || (bringsRow(step) && tail.some(({ row }) => row === step.row));
    if (await attempt(steps.filter(isNeeded), 2)) break;
  }
  for (let size = Math.ceil(best.length / 2); size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
    for (let start = 0; start < best.length - 1; ) {
      const isShorter = await attempt(best.toSpliced(start, Math.min(size, best.length - 1 - start)));
      if (!isShorter) start += size;
    }
  }
  return best;
}
