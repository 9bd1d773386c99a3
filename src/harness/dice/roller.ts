import { RollError } from "../../roll20/dice/roll-error.ts";

/** Rolls one die: 1 to `sides`, or -1 to 1 for a Fate die. `field` is the key of the template field that it is in. */
export type Roller = (sides: number | "F", field?: string) => number;

/** Numbers from 0 up to 1, the same run of them for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = seed >>> 0;
  // A counter stepped by the golden ratio, then scrambled, so that neighbouring seeds share nothing.
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** The lowest and highest face of a die. */
export const faceRange = (sides: number | "F"): [number, number] => (sides === "F" ? [-1, 1] : [1, sides]);

/** Fair dice. Faces waiting in `script` come up first, in order; the caller may push more at any time. */
export function createRoller(random: () => number, script: number[] = []): Roller {
  return (sides) => {
    const [low, high] = faceRange(sides);
    const face = script.shift() ?? low + Math.floor(random() * (high - low + 1));
    if (Number.isInteger(face) && face >= low && face <= high) return face;
    throw new RollError("script", `The next scripted die is ${face}, but a d${sides} shows ${low} to ${high}.`);
  };
}
