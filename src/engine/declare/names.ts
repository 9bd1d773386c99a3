// Refuses a name that is taken, or that Roll20 breaks on, as it is declared.
import type { List } from "./model.ts";

/** Names that Roll20 resolves by itself, and the key that numbers an export's format. */
const RESERVED = ["character_id", "character_avatar", "character_token", "token_name", "token_id", "format"];

export type NameKind = "attribute" | "button" | "section";

export class NameClash extends Error {
  constructor(
    /** Such as `attribute "xp"`. */
    readonly clash: string,
    reason: string,
  ) {
    super(`The ${clash} ${reason}`);
  }
}

function faultIn(kind: NameKind, name: string): string | undefined {
  if (kind === "section")
    return /^[a-z][a-z\d-]*$/i.test(name) ? undefined : "use letters, digits and - alone, and no repeating_";
  if (!/^[a-z][\w-]*$/i.test(name)) return "use letters, digits, _ and -, and start with a letter";
  return /repeating_/i.test(name) ? 'Roll20 reads any name with "repeating_" in it as a row' : undefined;
}

export class Names {
  private readonly taken = new Set<string>(RESERVED.map((name) => `attribute  ${name}`));

  /** `onClash` hears of a name that is taken. */
  constructor(private readonly onClash: (clash: NameClash) => void) {}

  claim(kind: NameKind, name: string, section?: List): void {
    const fault = typeof name === "string" ? faultIn(kind, name) : "a name is text";
    if (fault) throw new Error(`Roll20 breaks on the ${kind} name "${name}": ${fault}.`);

    const key = `${kind} ${section?.name ?? ""} ${name}`.toLowerCase();
    if (this.taken.has(key)) {
      const alike = kind === "button" ? ", and chat calls a roll and an action alike" : "";
      const reason = `is declared twice, or is one of Roll20's or the engine's own. Names ignore letter case${alike}.`;
      this.onClash(new NameClash(`${kind} "${name}"`, reason));
    }
    this.taken.add(key);
  }
}
