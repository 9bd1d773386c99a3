/** Why a roll failed. `table` means that it needs one of the game's rollable tables, which no sheet can supply. */
export type RollErrorCause = "syntax" | "limit" | "script" | "attribute" | "ability" | "template" | "command" | "table";

/** A roll or chat command that cannot go through. The message quotes the cause. */
export class RollError extends Error {
  override name = "RollError";
  readonly fault: RollErrorCause;

  constructor(fault: RollErrorCause, message: string) {
    super(message);
    this.fault = fault;
  }
}

/** Text for an error message: in quotes, and cut short if it is long. */
export const quote = (text: string): string => `"${text.length > 120 ? `${text.slice(0, 117)}...` : text}"`;
