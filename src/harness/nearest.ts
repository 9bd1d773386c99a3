/** How many letters must be added, dropped or replaced. */
export function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let row = 0; row < from.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const swap = (above[column] ?? 0) + (from[row] === to[column] ? 0 : 1);
      costs.push(Math.min(swap, (above[column + 1] ?? 0) + 1, (costs[column] ?? 0) + 1));
    }
    above = costs;
  }
  return above[to.length] ?? 0;
}

/** The known name that takes the fewest edits to reach, ignoring case. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  let best: { name: string; distance: number } | undefined;
  for (const candidate of known) {
    const distance = editDistance(name.slice(0, 200).toLowerCase(), candidate.toLowerCase());
    if (!best || distance < best.distance) best = { name: candidate, distance };
  }
  return best?.name;
}

/** An error that says what was sought, and what might have been meant. */
export function unknownName(complaint: string, name: string, known: Iterable<string>, advice = ""): Error {
  const best = nearest(name, known);
  return new Error(`${complaint} "${name}".${best ? ` Did you mean "${best}"?` : ""}${advice}`);
}
