export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

export const clamp = (number: number, min: number, max: number): number => Math.min(max, Math.max(min, number));

/** 0, 1, 2 and so on, `length` of them. */
export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * Reads a whole number as people type it: " 3 ", "+3", "03", "3.0" or "3,0".
 * "1,000" is refused, since it is one in some countries and a thousand in others.
 */
export function parseWhole(text: string): number | undefined {
  const digits = /^([+-]?\d+)(?:[.,]00?)?$/.exec(text.trim())?.[1];
  return digits === undefined ? undefined : Number(digits) || 0;
}
