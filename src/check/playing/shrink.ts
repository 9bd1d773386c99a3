import type { Budget } from "./budget.ts";
import { bringsRow, type RowHandle } from "./steps.ts";

interface Shrinkable {
  verb: string;
  row?: RowHandle | undefined;
}

/** Drops the steps whose row is never added. */
function withoutOrphans<Step extends Shrinkable>(steps: Step[]): Step[] {
  const rows = new Set(steps.filter(bringsRow).map(({ row }) => row));
  return steps.filter(({ row }) => !row || rows.has(row));
}

/**
 * Drops steps for as long as the fault still shows and the budget lasts. The last step stays, since that is the one
 * that shows it. Each of the `guesses` is a few steps that may be enough, and is tried first, even over budget.
 */
export async function shrink<Step extends Shrinkable>(
  steps: Step[],
  shows: (steps: Step[]) => Promise<boolean>,
  budget: Pick<Budget, "allows">,
  guesses = [steps.slice(-1), steps.slice(-2), steps.slice(-6)],
) {
  const last = steps.at(-1);
  const places = new Map(steps.map((step, index) => [step, index]));
  const tried = new Set<string>();
  let best = steps;

  async function attempt(some: Step[], share = 1): Promise<boolean> {
    const candidate = withoutOrphans(some);
    const key = candidate.map((step) => places.get(step)).join();
    if (candidate.length >= best.length || candidate.at(-1) !== last || tried.has(key) || !budget.allows(share))
      return false;
    tried.add(key);
    if (!(await shows(candidate))) return false;
    best = candidate;
    return true;
  }

  for (const guess of guesses) {
    const isNeeded = (step: Step) =>
      guess.includes(step) || (bringsRow(step) && guess.some(({ row }) => row === step.row));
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
