import type { Step } from "../../playing/steps.ts";

/** A step as OLD takes it. `handOver` opens what OLD has stored by then, on both sheets. */
export type Move = (Step | { verb: "handOver"; row?: undefined; at?: undefined }) & {
  /** Decides the dice and the answers, so that they stay the same when other moves are left out. */
  luck?: number | undefined;
  /** An odd entry is blank, negative, a fraction or very large. Words may turn out to be in a number's field. */
  entry?: "odd" | "words" | undefined;
};

/** What NEW does otherwise than OLD, at one moment. */
export interface Mismatch {
  /** What differs, as in `value/hp`. */
  topic: string;
  /** A sentence, without its full stop. */
  complaint: string;
  old: string;
  new: string;
  /** In NEW's HTML. */
  line?: number | undefined;
  /** A test's last line, which holds on OLD. */
  assertion: string;
  /** A line that the assertion needs before the last move. */
  before?: string | undefined;
}

export const isHandOver = ({ verb }: Move): boolean => verb === "handOver";

export const literal = (value: unknown): string => JSON.stringify(value);
