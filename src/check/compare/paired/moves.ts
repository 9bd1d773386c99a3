import type { Step } from "../../playing/steps.ts";

/** Opens another character on both sheets: a new one under these default settings, or else what OLD has stored. */
interface Opening {
  verb: "open";
  settings?: Record<string, string> | undefined;
  row?: undefined;
  at?: undefined;
}

/** A step as OLD takes it. */
export type Move = (Step | Opening) & {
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
