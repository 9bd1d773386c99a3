// Writes that Roll20 stores without complaint, and that the player never sees.

import { didYouMean } from "../../../harness/nearest.ts";
import type { Control } from "../../../roll20/markup/index.ts";
import { splitRowName } from "../../../roll20/names.ts";
import { badValue, quoted } from "../../common/text.ts";
import { madeUpWords } from "../../playing/controls.ts";
import type { Aftermath, Rewrite } from "../../playing/run.ts";
import { placeAsCode } from "../../playing/steps.ts";
import { placeName } from "../../sheet/names.ts";
import { valuesOf } from "../../sheet/roll-text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { isConcealed } from "../../sheet/visibility.ts";
import type { Symptom } from "./play-roll.ts";

type Loss = Pick<Symptom, "kind" | "message" | "assertion">;

const isNumber = (text: string) => Number.isFinite(Number(text));

function toDisabled({ place, after }: Rewrite, shown: Control[]): Loss | undefined {
  if (shown.length === 0 || !shown.every(({ autoCalc, value }) => autoCalc && value !== after)) return undefined;
  const name = placeName(place);
  return {
    kind: "disabled",
    message: `The worker writes to ${quoted(name)}, which is disabled, so it shows its own formula and not what was written. Make it readonly instead.`,
    assertion: `assert.ok(!sheet.document.querySelector(${JSON.stringify(`input[name="attr_${place.name}" i]`)}).disabled);`,
  };
}

function withoutOption({ place, after }: Rewrite, shown: Control[], { names }: Subject): Loss | undefined {
  const field = names.field(place);
  const isList = shown.length > 0 && shown.every(({ type }) => type === "select");
  // Radios and boxes beside a hidden input are switches for the CSS, which may know other values.
  const isBoxes = field?.controls.every(
    (control) => /^(?:radio|checkbox)$/.test(control.type) && !isConcealed(control),
  );
  if (!field || !(isList || isBoxes) || names.code().includes("populatelistoptions")) return undefined;
  const offered = valuesOf(field);
  const isCleared = after === "" || after === "0" || (isBoxes && /^(?:false|off)$/.test(after));
  // A number past the end of a list, or a word that was made up for the play, is the play's own doing.
  const isOwnDoing =
    (isNumber(after) && offered.filter(isNumber).length > 1) || madeUpWords.test(after) || badValue.test(after);
  if (isCleared || isOwnDoing || offered.includes(after)) return undefined;
  const name = placeName(place);
  return {
    kind: `option ${name.replace(/\d+/g, "")}`,
    message: `The worker stores ${quoted(after)} in ${quoted(name)}, which has no such choice, so it shows as blank. Store one of its values.${didYouMean(after, offered)}`,
    assertion: `assert.ok(!${placeAsCode(place)}.split(",").includes(${JSON.stringify(after)}));`,
  };
}

/** `repeating_gear_weight` means the row that set the handler off. With no such row it is stored as it is spelled. */
function withoutRow({ attribute }: Rewrite, { names }: Subject): Loss | undefined {
  const row = splitRowName(attribute);
  if (!row || row.id.startsWith("-")) return undefined;
  const isShort = names.field({ section: row.section, name: attribute.slice(`repeating_${row.section}_`.length) });
  if (!isShort && !/^(?:undefined|null|false)$/.test(row.id)) return undefined;
  return {
    kind: `row ${row.section}`,
    message: `The worker writes ${quoted(attribute)} without a row's id, so no row gets the value. Use getSectionIDs, and write each row's full name.`,
    assertion: `assert.ok(!Object.keys(sheet.attrs()).some((name) => name.toLowerCase() === ${JSON.stringify(attribute)}));`,
  };
}

export function lostWrites({ changes, step }: Aftermath, subject: Subject): Symptom[] {
  return [...changes.values()].flatMap((change) => {
    const controls = subject.names.field(change.place)?.controls ?? [];
    const shown = controls.filter((control) => control.type !== "hidden" && !isConcealed(control));
    const isEntered = step?.verb === "set" && step.value === change.after;
    const loss =
      withoutRow(change, subject) ??
      toDisabled(change, shown) ??
      (isEntered ? undefined : withoutOption(change, shown, subject));
    const writer = loss && change.writer();
    if (!loss || !writer) return [];
    const at = loss.kind === "disabled" ? shown[0] : writer;
    return [
      {
        ...loss,
        rule: "play-lost-write",
        id: `lost write ${placeName(change.place)}`,
        at,
        title: "the write shows",
      } as const,
    ];
  });
}
