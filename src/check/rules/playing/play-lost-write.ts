import { didYouMean } from "../../../harness/nearest.ts";
import type { Control } from "../../../roll20/markup/index.ts";
import { splitRowName } from "../../../roll20/names.ts";
import { badValue, quoted } from "../../common/text.ts";
import { madeUpWords } from "../../playing/controls.ts";
import type { Rewrite } from "../../playing/run.ts";
import { placeAsCode, type Step } from "../../playing/steps.ts";
import { styleTestsIn } from "../../playing/switches.ts";
import { leavesOddEntry, type Symptom } from "../../playing/symptom.ts";
import { placeName } from "../../sheet/names.ts";
import { valuesOf } from "../../sheet/roll-text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { isConcealed } from "../../sheet/visibility.ts";
import { rule } from "../rule.ts";

type Loss = Pick<Symptom, "kind" | "message" | "assertion">;

const isNumber = (text: string) => Number.isFinite(Number(text));

function toDisabled({ place, name, after }: Rewrite, shown: Control[]): Loss | undefined {
  if (shown.length === 0 || !shown.every(({ autoCalc, value }) => autoCalc && value !== after)) return undefined;
  return {
    kind: "disabled",
    message: `The worker writes to ${quoted(name)}, which is disabled, so it shows its own formula and not what was written. Make it readonly instead.`,
    assertion: `assert.ok(!sheet.document.querySelector(${JSON.stringify(`input[name="attr_${place.name}" i]`)}).disabled);`,
  };
}

function withoutOption({ place, name, after }: Rewrite, shown: Control[], { names }: Subject): Loss | undefined {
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
  return {
    kind: `option ${after}`,
    message: `The worker stores ${quoted(after)} in ${quoted(name)}, which has no such choice, so it shows as blank. Store one of its values.${didYouMean(after, offered.filter(Boolean))}`,
    assertion: `assert.ok(!${placeAsCode(place)}.split(",").includes(${JSON.stringify(after)}));`,
  };
}

/** A browser shows nothing in a number field for any other text, "+2" included. */
function toNumberField({ place, after }: Rewrite, shown: Control[]): Loss | undefined {
  const fits = /^(?:-?\d*\.?\d+(?:e[+-]?\d+)?|\s*)$/.test(after) || badValue.test(after) || madeUpWords.test(after);
  if (fits || shown.length === 0 || !shown.every(({ type }) => type === "number")) return undefined;
  return {
    kind: "number",
    message: `The worker stores text in the number field ${quoted(placeName(place))}, so it shows as blank and not as ${quoted(after)}. Store a plain number, or use type="text".`,
    assertion: `assert.notEqual(sheet.document.querySelector(${JSON.stringify(`${place.section ? ".repitem " : ""}input[name$="${place.name}" i]:not([type=hidden])`)}).value, "");`,
  };
}

/** A button that switches tabs stores its name in a hidden input, for the CSS to tell by `[value="..."]`. */
function withoutStyle({ place, name, after }: Rewrite, step: Step | undefined, subject: Subject): Loss | undefined {
  const field = subject.names.field(place);
  const isTab =
    step?.verb === "click" && /^[a-z]/i.test(after) && step.name.toLowerCase().includes(after.toLowerCase());
  if (!isTab || !field?.controls.every(({ type, value }) => type === "hidden" && value !== after)) return undefined;
  const tests = styleTestsIn(subject.stylesheet)(field);
  // One panel may show for every value but one.
  if (tests.length < (/:not\(\S*\[value/.test(subject.css) ? 3 : 1) || tests.some((test) => test(after)))
    return undefined;
  const message = `The worker stores ${quoted(after)} in ${quoted(name)}, for which the CSS has no rule, so the button shows nothing. Make them agree.`;
  return { kind: name, message, assertion: `assert.notEqual(${placeAsCode(place)}, ${JSON.stringify(after)});` };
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

export default rule("play-lost-write", "warning", "A write that no field can show", {
  *watch({ changes, step, history, calls, placeOf }, { subject }) {
    for (const call of calls.filter(({ name, args }) => name === "removeRepeatingRow" && !splitRowName(`${args[0]}`))) {
      const message = 'removeRepeatingRow is given no row\'s full name, so the row stays. Pass "repeating_SECTION_ID".';
      const assertion =
        'assert.match(sheet.calls.findLast(({ name }) => name === "removeRepeatingRow").args[0], /^repeating_/);';
      yield { id: `${placeOf(call)?.line}`, at: placeOf(call), message, title: "the row is removed", assertion };
    }
    for (const [name, change] of changes) {
      const at = change.writer();
      if (!at) continue;
      const controls = subject.names.field(change.place)?.controls ?? [];
      const shown = controls.filter((control) => control.type !== "hidden" && !isConcealed(control));
      const isEntered = step?.verb === "set" && step.value === change.after;
      const loss =
        withoutRow(change, subject) ??
        toDisabled(change, shown) ??
        withoutStyle(change, step, subject) ??
        (isEntered ? undefined : (withoutOption(change, shown, subject) ?? toNumberField(change, shown)));
      if (!loss || (loss.kind === "number" && leavesOddEntry(history()))) continue;
      yield { ...loss, id: name, at: loss.kind === "disabled" ? shown[0] : at, title: "the write shows" };
    }
  },
});
