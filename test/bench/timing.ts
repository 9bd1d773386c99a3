const median = (list) => list.sort((a, b) => a - b)[list.length >> 1];

/**
 * Runs the rivals in turn, round after round, so that a busy moment slows them alike. Gives each one's median in ms.
 * A rival that must prepare, or that runs elsewhere, returns its own time, or an object of several by name.
 */
export async function race(rivals, rounds, warmUps = 1) {
  const times = {};
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const [name, rival] of Object.entries(rivals)) {
      const start = performance.now();
      const own = (await rival(round)) ?? performance.now() - start;
      if (round < warmUps) continue;
      for (const [key, time] of Object.entries(typeof own === "number" ? { [name]: own } : own)) {
        times[key] = [...(times[key] ?? []), time];
      }
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, list]) => [name, median(list)]));
}

export const ms = (time) => `${time < 20 ? time.toFixed(1) : Math.round(time).toLocaleString("en")} ms`;

export const ratio = (time, other) => (time / other).toFixed(2);

export function printTable(head, rows) {
  console.log(`\n${[head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}
