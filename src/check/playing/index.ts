import type { Flaw } from "../common/finding.ts";
import type { CheckOptions } from "../options.ts";
import { takeSecondLooks } from "../rules/playing/play-formula-read.ts";
import { loadErrors } from "../rules/worker/worker-load.ts";
import type { Subject } from "../sheet/subject.ts";
import { playDrops } from "./drops.ts";
import { playOpening } from "./opening.ts";
import { playRolls } from "./rolls.ts";
import { playRows } from "./rows.ts";
import { sentRollFlaws } from "./sent-rolls.ts";
import { Tester } from "./tester.ts";
import { Tour } from "./tour.ts";
import { unknownNames } from "./unknown-names.ts";
import { wander } from "./wander.ts";

/** A handler that spoils a shown field often spoils a hidden one too, and one mend does for both. */
function withoutEchoes(flaws: Flaw[]): Flaw[] {
  const spoilt = flaws.filter(({ rule }) => rule === "play-bad-value");
  const lines = new Set(spoilt.filter(({ harmless }) => !harmless).map(({ at }) => at?.line));
  const echoes = new Set(spoilt.filter(({ harmless, at }) => harmless && lines.has(at?.line)));
  return flaws.filter((flaw) => !echoes.has(flaw));
}

/** Acts as a player. Each number is the share of the budget that may be spent by the end of that plan. */
export async function playingFlaws(subject: Subject, readingFlaws: Flaw[], options: CheckOptions): Promise<Flaw[]> {
  const tester = new Tester(subject, readingFlaws, options);
  const hangsAsItLoads = subject.worker.errors.some(({ kind }) => kind === "runaway");
  if (!hangsAsItLoads && (await playOpening(tester))) {
    const tour = new Tour(tester, await playRolls(tester, 0.3));
    await playRows(tester, 0.45);
    await playDrops(tester, 0.5);
    await tour.visitAll(0.92);
    await tour.visitUnheard(0.96);
    await wander(tester, 1);
    await takeSecondLooks(tester);
    tester.flaws.push(...sentRollFlaws(subject, tester.census));
    if (loadErrors(subject).length === 0) tester.flaws.push(...unknownNames(subject, tester.census));
  }
  tester.count();
  return withoutEchoes(tester.flaws);
}
