// What an action's function can return, besides plain new values.
import type { Macro } from "./macro.ts";
import type { Text } from "./text.ts";

export class Refusal {
  constructor(readonly refusal: Text) {}
}

export interface Report {
  /** For the status line. */
  notice?: Text | undefined;
  /** What Undo calls the step, or `false` to make none. */
  step?: Text | false | undefined;
  /** Goes to chat. */
  post?: Macro | undefined;
  /** After `rollThen`: what the roll template shows as `{{computed::key}}`. */
  computed?: Record<string, Text | Macro> | undefined;
}

export class Acceptance<C> {
  constructor(
    readonly accepted: C,
    readonly report: Report,
  ) {}
}

/** An inline roll's result, under the name of the template field that holds it. */
export interface Rolled {
  result: number;
  dice: number[];
  expression: string;
}

export type Rolls = Record<string, Rolled | undefined>;

export class Rolling<R> {
  constructor(
    readonly rolling: Macro,
    readonly after: (rolls: Rolls) => R,
  ) {}
}

export type Result<C> = C | Refusal | Acceptance<C> | Rolling<Result<C>>;

/** Changes nothing, and says why in `notice`. */
export const refuse = (reason: Text): Refusal => new Refusal(reason);

/** New values, with something to say. */
export const accept = <const C>(changes: C, report: Report): Acceptance<C> => new Acceptance(changes, report);

/** Has Roll20 roll a macro, and goes on with its results. The card appears when `after` has returned. */
export const rollThen = <const R>(roll: Macro, after: (rolls: Rolls) => R): Rolling<R> => new Rolling(roll, after);
