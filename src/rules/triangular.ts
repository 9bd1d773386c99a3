function requireCount(number: number): void {
  if (!Number.isSafeInteger(number) || number < 0) {
    throw new RangeError(`Expected a whole number from 0 up, but got ${number}.`);
  }
}

/** The advances that it takes, in all, to reach a level: 0, 1, 3, 6, 10 and so on. */
export function triangular(level: number): number {
  requireCount(level);
  return (level * (level + 1)) / 2;
}

/** The highest level that a total pays for, and what is left over. */
export function levelOf(total: number): { level: number; overflow: number } {
  requireCount(total);
  // The root is the level or one more, however the square root rounds.
  const root = Math.floor(Math.sqrt(2 * total));
  const level = triangular(root) > total ? root - 1 : root;
  return { level, overflow: total - triangular(level) };
}
