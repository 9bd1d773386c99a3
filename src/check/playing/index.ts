import type { Fault } from "../finding.ts";
import type { CheckOptions } from "../options.ts";
import type { Subject } from "../subject.ts";
import { playOpening } from "./opening.ts";
import { Player } from "./player.ts";
import { playRolls } from "./rolls.ts";
import { playRows } from "./rows.ts";
import { Tour } from "./tour.ts";
import { wander } from "./wander.ts";

/** Acts as a player. Each number is the share of the budget that may be spent by the end of that plan. */
export async function playingFaults(subject: Subject, readingFaults: Fault[], options: CheckOptions): Promise<Fault[]> {
  const player = new Player(subject, readingFaults, options);
  const hangsAsItLoads = subject.worker.errors.some(({ kind }) => kind === "runaway");
  if (!hangsAsItLoads && (await playOpening(player))) {
    const tour = new Tour(player, await playRolls(player, 0.3));
    await playRows(player, 0.45);
    await tour.visitAll(0.92);
    await tour.visitUnheard(0.96);
    await wander(player, 1);
  }
  player.count();
  return player.faults;
}
