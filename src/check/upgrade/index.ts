// Opens an old sheet's character on the new sheet, and looks for what the player entered.
import type { Flaw } from "../common/finding.ts";
import type { Subject } from "../sheet/subject.ts";
import { lostButtons } from "./buttons.ts";
import { fillCharacter } from "./fill.ts";
import { failuresIn, lostChoices, lostEntries } from "./losses.ts";
import { Upgrade } from "./upgrade.ts";

export async function upgradeFlaws(old: Subject, subject: Subject): Promise<Flaw[]> {
  const buttons = [...lostButtons(old, subject)];
  // With a worker that hangs, which is a finding of its own, nothing can be told about migrations.
  if (subject.worker.errors.some(({ kind }) => kind === "runaway")) return buttons;
  const character = await fillCharacter(old);
  const upgrade = await Upgrade.of(subject, character.stored);
  const failures = await failuresIn(upgrade, old);
  if (upgrade.opened.errors.some(({ kind }) => kind === "runaway")) return [...failures, ...buttons];
  const entries = await lostEntries(upgrade, character.entries, old);
  return [...failures, ...entries, ...(await lostChoices(upgrade, character.entries)), ...buttons];
}
