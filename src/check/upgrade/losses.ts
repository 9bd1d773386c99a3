// Opens an old sheet's character on the new sheet, and looks for what the player entered.
import type { SheetError } from "../../harness/api.ts";
import { type Control, defaultOf } from "../../roll20/markup/index.ts";
import { groupBy } from "../common/group-by.ts";
import { badValue, causeOf } from "../common/text.ts";
import { placeOf } from "../playing/shown.ts";
import type { Place } from "../sheet/names.ts";
import type { Subject } from "../sheet/subject.ts";
import { withCharacter } from "./character.ts";
import { type Entry, fillCharacter } from "./fill.ts";
import { Upgrade } from "./upgrade.ts";

/** A value that a player entered or could have picked, the first control that shows its field now, and what that holds. */
interface Loss {
  place: Place;
  value: string;
  control: Control | undefined;
  after: string | undefined;
}

export interface Losses {
  old: Subject;
  /** What goes wrong for an old character, and for neither a new one nor the same one on the old sheet. */
  errors: SheetError[];
  entries: Loss[];
  choices: Loss[];
  /** Those whose rows are lost whole. */
  sections: string[];
}

const hangs = (errors: SheetError[]) => errors.some(({ kind }) => kind === "runaway");

function lossOf(upgrade: Upgrade, attribute: string, value: string): Loss {
  const after = upgrade.opened.values.get(attribute.toLowerCase());
  return { place: placeOf(attribute), value, control: upgrade.controlsOf(attribute)[0], after };
}

async function isLost(upgrade: Upgrade, entry: Entry, old: Subject): Promise<boolean> {
  const { place, after = "" } = lossOf(upgrade, entry.attribute, entry.value);
  const field = old.names.field(place);
  const initial = (field && defaultOf(field)) ?? "";
  return badValue.test(after) || !(await upgrade.keeps(entry, initial === entry.value ? "" : initial));
}

export async function findLosses(old: Subject, subject: Subject): Promise<Losses> {
  const losses: Losses = { old, errors: [], entries: [], choices: [], sections: [] };
  // With a worker that hangs, which is a finding of its own, nothing can be told about migrations.
  if (hangs(subject.worker.errors)) return losses;
  const { stored, entries } = await fillCharacter(old);
  const upgrade = await Upgrade.of(subject, stored);
  const causes = ({ errors }: { errors: SheetError[] }) => errors.map(causeOf);
  const usual = (await Promise.all([withCharacter(subject, {}, causes), withCharacter(old, stored, causes)])).flat();
  losses.errors = upgrade.opened.errors.filter((error) => !usual.includes(causeOf(error)));
  if (hangs(upgrade.opened.errors)) return losses;
  for (const [section, group] of groupBy(entries, ({ attribute }) => placeOf(attribute).section)) {
    const lost: (Loss & { isPicked: boolean })[] = [];
    for (const entry of group) {
      const { attribute, value, choices } = entry;
      const loss = lossOf(upgrade, attribute, value);
      const gone = loss.control ? choices.filter((choice) => !upgrade.isShown(attribute, choice)) : [];
      if (await isLost(upgrade, entry, old)) lost.push({ ...loss, isPicked: gone.includes(value) });
      for (const choice of gone)
        if (!(await upgrade.knows(attribute, choice))) losses.choices.push({ ...loss, value: choice });
    }
    const hasRows = subject.markup.sections.has(section ?? "") && lost.some(({ after }) => after !== undefined);
    if (section !== undefined && lost.length === group.length && !hasRows) losses.sections.push(section);
    else losses.entries.push(...lost.filter(({ isPicked }) => !isPicked));
  }
  return losses;
}
