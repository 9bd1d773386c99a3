// In character order, so that ids sort by age.
const digits = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

const spell = (value: number, length: number): string =>
  Array.from({ length }, (_, place) => digits[Math.floor(value / 64 ** (length - 1 - place)) % 64]).join("");

/** Makes ids as Roll20 does: eight digits of the time, then twelve random ones that count up within a millisecond. */
export function createIdMaker(random: () => number, now: () => number): () => string {
  const half = 64 ** 6;
  const draw = (): number => Math.floor(random() * 64 ** 3) * 64 ** 3 + Math.floor(random() * 64 ** 3);
  let last = { time: Number.NaN, high: 0, low: 0 };
  return () => {
    const time = now();
    last = time === last.time ? { ...last, low: (last.low + 1) % half } : { time, high: draw(), low: draw() };
    return spell(time, 8) + spell(last.high, 6) + spell(last.low, 6);
  };
}

/** Losing the underscore can make two ids of one batch equal, in Roll20 too. */
export const asRowId = (id: string): string => id.replaceAll("_", "Z");
