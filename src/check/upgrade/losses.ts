import { defaultOf } from "../../roll20/markup/index.ts";
import type { Flaw } from "../common/finding.ts";
import { groupBy } from "../common/group-by.ts";
import { badValue, causeOf, quoted } from "../common/text.ts";
import { placeOf } from "../playing/shown.ts";
import { placeName } from "../sheet/names.ts";
import type { Subject } from "../sheet/subject.ts";
import { withCharacter } from "./character.ts";
import type { Entry } from "./fill.ts";
import type { Upgrade } from "./upgrade.ts";

const migrate = 'Move the value on "sheet:opened"';

/** What goes wrong for an old character, and for neither a new one nor the same one on the old sheet. */
export async function failuresIn({ subject, stored, opened }: Upgrade, old: Subject): Promise<Flaw[]> {
  const usual = await Promise.all([
    withCharacter(subject, {}, ({ errors }) => errors.map(causeOf)),
    withCharacter(old, stored, ({ errors }) => errors.map(causeOf)),
  ]);
  const errors = opened.errors.filter((error) => !usual.flat().includes(causeOf(error)));
  return errors.map((error) => ({
    rule: "upgrade-exception",
    at: error,
    message: `Opening a character from the old sheet fails with ${causeOf(error)}, so its update stops midway. Mend the code at this line.`,
  }));
}

function entryFlaw(upgrade: Upgrade, { attribute, value, choices }: Entry): Flaw | undefined {
  const place = placeOf(attribute);
  const name = quoted(placeName(place));
  const [control] = upgrade.controlsOf(attribute);
  const after = upgrade.opened.values.get(attribute.toLowerCase());
  if (!control) {
    const at = upgrade.subject.names.field(place)?.controls[0];
    const hint = at ? "" : upgrade.subject.names.hints().advice(place.name);
    const message = `No field shows ${name} any more, so what players entered there is out of sight. ${migrate}, or keep the field.${hint}`;
    return { rule: "upgrade-field", at, message };
  }
  const isChoiceGone = choices.length > 0 && value !== "0" && !upgrade.isShown(attribute, value);
  if (isChoiceGone) return undefined;
  if (after !== value) {
    const message = `Opening an old character overwrites ${name}, so the player's ${quoted(value)} becomes ${quoted(after ?? "")}. Write it only when it is blank, or keep the entry elsewhere.`;
    return { rule: "upgrade-overwrite", at: control, message };
  }
  const message = `${name} is a field of another kind than it was, so it cannot show an entry such as ${quoted(value)}. ${migrate}, or keep the kind.`;
  return { rule: "upgrade-field", at: control, message };
}

function sectionFlaw({ subject }: Upgrade, section: string): Flaw {
  const at = subject.markup.fieldsets.find(({ name }) => name.toLowerCase() === section);
  const name = quoted(`repeating_${section}`);
  if (at)
    return {
      rule: "upgrade-overwrite",
      at,
      message: `Opening an old character removes the rows of ${name}, so what players entered there is lost. Keep the rows.`,
    };
  const message = `The section ${name} is gone, so the rows that players made are out of sight. Copy them to a new section on "sheet:opened", or keep it.`;
  return { rule: "upgrade-section", at, message };
}

export async function lostEntries(upgrade: Upgrade, entries: Entry[], old: Subject): Promise<Flaw[]> {
  const flaws: Flaw[] = [];
  for (const [section, group] of groupBy(entries, ({ attribute }) => placeOf(attribute).section)) {
    const lost: Entry[] = [];
    for (const entry of group) {
      const field = old.names.field(placeOf(entry.attribute));
      const initial = (field && defaultOf(field)) ?? "";
      const isSpoilt = badValue.test(upgrade.opened.values.get(entry.attribute.toLowerCase()) ?? "");
      if (isSpoilt || !(await upgrade.keeps(entry, initial === entry.value ? "" : initial))) lost.push(entry);
    }
    const hasRows =
      upgrade.subject.markup.sections.has(section ?? "") &&
      lost.some(({ attribute }) => upgrade.opened.values.has(attribute.toLowerCase()));
    if (section !== undefined && lost.length === group.length && !hasRows) flaws.push(sectionFlaw(upgrade, section));
    else flaws.push(...lost.flatMap((entry) => entryFlaw(upgrade, entry) ?? []));
  }
  return flaws;
}

/** A migration knows a choice if it leaves the character otherwise than it does for a value that nobody could pick. */
async function isTranslated(upgrade: Upgrade, attribute: string, choice: string): Promise<boolean> {
  const [chosen, unknown] = [await upgrade.openWith(attribute, choice), await upgrade.openWith(attribute, "\u2047")];
  return upgrade.differ(chosen, unknown, choice);
}

export async function lostChoices(upgrade: Upgrade, entries: Entry[]): Promise<Flaw[]> {
  const flaws: Flaw[] = [];
  for (const { attribute, choices } of entries) {
    const [control] = upgrade.controlsOf(attribute);
    for (const choice of control ? choices.filter((value) => !upgrade.isShown(attribute, value)) : []) {
      if (await isTranslated(upgrade, attribute, choice)) continue;
      const name = quoted(placeName(placeOf(attribute)));
      const message = `${name} has no choice ${quoted(choice)} any more, so a player who picked it loses it. Translate the value on "sheet:opened", or keep the choice.`;
      flaws.push({ rule: "upgrade-choice", at: control, cause: name, message });
    }
  }
  return flaws;
}
