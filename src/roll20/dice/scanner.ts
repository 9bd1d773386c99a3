import { quote, RollError } from "./roll-error.ts";

/** A reading position in a dice expression. */
export class Scanner {
  readonly text: string;
  position = 0;

  constructor(text: string) {
    this.text = text;
  }

  get rest(): string {
    return this.text.slice(this.position);
  }

  /** What a sticky pattern matches here. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    return pattern.exec(this.text)?.[0];
  }

  take(pattern: RegExp): string | undefined {
    const match = this.peek(pattern);
    this.position += match?.length ?? 0;
    return match;
  }

  /** Passes over white space and `[labels]`, which may stand between any two terms. */
  skip(): void {
    while (this.take(/\s+|\[[^\]]*\]/y));
  }

  fail(expected: string): never {
    const found = this.rest.trim() ? `found ${quote(this.rest.trim())}` : "it ends there";
    throw new RollError("syntax", `Cannot roll ${quote(this.text.trim())}: expected ${expected}, but ${found}.`);
  }
}
