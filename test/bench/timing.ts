/** Runs the rivals in turn, round after round, so that a busy moment slows them alike. Gives each one's median in ms. */
export async function race(rivals, rounds, warmUps = 1) {
  const times = Object.values(rivals).map(() => []);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [index, rival] of Object.values(rivals).entries()) {
      const start = performance.now();
      // A rival that must prepare, or that runs elsewhere, times itself.
      const own = await rival(round + warmUps);
      if (round >= 0) times[index].push(typeof own === "number" ? own : performance.now() - start);
    }
  }
  const median = (list) => list.sort((a, b) => a - b)[list.length >> 1];
  return Object.fromEntries(Object.keys(rivals).map((name, index) => [name, median(times[index])]));
}

export const ms = (time) => `${time.toFixed(time < 20 ? 1 : 0)} ms`;

export const against = (ratio, target) => `${ratio.toFixed(2)} (target ${target}${ratio > target ? ", MISSED" : ""})`;

export function printTable(head, rows) {
  console.log(`\n${[head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}
