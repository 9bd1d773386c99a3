import { didYouMean } from "../src/harness/nearest.ts";

/** @deprecated Use `didYouMean` with `always`. */
export const suggest = (name: string, known: string[]): string => didYouMean(name, known, { always: true }).trim();
