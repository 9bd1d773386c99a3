import { didYouMean } from "../../../harness/nearest.ts";
import { settingChoices } from "../../../roll20/manifest.ts";
import type { Control, Scope } from "../../../roll20/markup/index.ts";
import { sectionKey } from "../../../roll20/names.ts";
import type { Fault } from "../../common/finding.ts";
import { Hints } from "../../common/hints.ts";
import { badValue, quoted } from "../../common/text.ts";
import type { Census } from "../../playing/census.ts";
import { slipIn, targetOf } from "../../sheet/events.ts";
import { isPastTheEnd, type Place, placeName } from "../../sheet/names.ts";
import type { Subject } from "../../sheet/subject.ts";
import { isConcealed } from "../../sheet/visibility.ts";
import { rule } from "../rule.ts";

type Holder = Pick<Control, "section" | "line"> & Partial<Pick<Control, "value" | "options">>;

const unheardMessage = (event: string, advice: string): string =>
  `The listener ${quoted(event)} names nothing that the sheet declares, so no edit sets it off. ${advice}`;

const declareIt = (written: string, { names }: Subject): string =>
  names.declares(written.toLowerCase())
    ? "A field has that name, but in another place. Move it, or add one here."
    : `Mend the name, or add a field ${quoted(`attr_${written}`)}.${names.hints().advice(written)}`;

/** With no scopes given it may be declared anywhere, since a row's field also raises its bare name. */
const isKnown = (place: Place, { names }: Subject, scopes?: Scope[]) =>
  names.declares(place.name, scopes) || names.seemsStored(place);

/** One name in many places is one finding, and so are many names in one place. */
function causeFinder(): (name: string, place: unknown) => string {
  const causes = new Map<unknown, string>();
  return (name, place) => {
    const stem = name.toLowerCase().replace(/\d+/g, "");
    const cause = causes.get(stem) ?? causes.get(place) ?? stem;
    causes.set(stem, cause).set(place, cause);
    return cause;
  };
}

function* listenerFaults(subject: Subject): Generator<Fault> {
  const { markup, worker, names } = subject;
  const isServed = ({ event }: { event: string }) => names.declares(targetOf(event)?.name ?? "");
  const served = new Set(worker.listeners.filter(isServed).map(({ line }) => line));
  const causeOf = causeFinder();
  const sections = new Hints(markup.sections.keys());
  for (const listener of worker.listeners) {
    const { event, line } = listener;
    const target = targetOf(event);
    if (!target) continue;
    const { section, name } = target;
    const scope = markup.sections.get(section ?? "");
    const lacksSection = section !== undefined && !scope;
    if (!lacksSection && (!name || isKnown(target, subject, scope && [scope]))) continue;
    // A loop that builds its listeners' names may well make more than there are fields.
    const isSpare =
      !lacksSection && served.has(line) && !names.inCode(name) && (/\d/.test(name) || !names.hints().nearest(name));
    // A section with an underscore in its name is another rule's finding.
    const isMisnamed = lacksSection && [...markup.sections.keys()].some((other) => other.startsWith(`${section}_`));
    if (isSpare || isMisnamed || slipIn(event, subject)) continue;
    const advice = lacksSection
      ? `Mend the name, or add the section.${sections.advice(section)}`
      : declareIt(name, subject);
    yield { at: listener, cause: lacksSection ? section : causeOf(name, line), message: unheardMessage(event, advice) };
  }
}

function* referenceFaults(subject: Subject): Generator<Fault> {
  const { markup } = subject;
  const causeOf = causeFinder();
  for (const holder of [...markup.buttons, ...markup.controls] as Holder[]) {
    const { section, value = "", options = [] } = holder;
    const row = markup.sections.get(section ?? "");
    if (value.includes("&{noerror}")) continue;
    const calls = [value, ...options].join("\n").matchAll(/@\{(?!repeating_)([^|{}[\]@]+)(?:\|max)?\}/gi);
    for (const [written, name = ""] of calls) {
      // A field's formula may be used from inside any row, but a button at the top level has no row.
      const scopes = row ? [row, markup.top] : "options" in holder ? undefined : [markup.top];
      if (isKnown({ section, name: name.toLowerCase() }, subject, scopes)) continue;
      const message = `${quoted(written)} names no attribute of the sheet, so the roll or formula fails. ${declareIt(name, subject)}`;
      yield { at: holder, cause: causeOf(name, holder), message };
    }
  }
}

// Only a play shows the rest to be wrong, because the worker builds the names or takes them from a table.

function isDeclared({ section, name }: Place, { names, markup }: Subject): boolean {
  const scope = section === undefined ? markup.top : markup.sections.get(section);
  // The rows of a section that the HTML lacks may be the worker's own store.
  return !scope || name === "" || name.startsWith("_") || names.declares(name, [scope]);
}

/** A listener that is built from a table's key looks, to a reader, like one for a name that the worker stores. */
function* builtListeners(subject: Subject, { writes }: Census): Generator<Fault> {
  const { names, worker } = subject;
  const written = new Set(Array.from(writes.values(), ({ place }) => place.name));
  for (const listener of worker.listeners) {
    const { event, line } = listener;
    const target = targetOf(event);
    if (!target?.name || names.declares(target.name) || written.has(target.name) || !names.seemsStored(target))
      continue;
    if (names.isAssigned(target) || slipIn(event, subject)) continue;
    yield { at: listener, cause: `on ${line}`, message: unheardMessage(event, declareIt(target.name, subject)) };
  }
}

function* strayReads(subject: Subject, census: Census): Generator<Fault> {
  const { names } = subject;
  const isKnown = (place: Place) =>
    isDeclared(place, subject) || census.writes.has(placeName(place)) || names.isAssigned(place);
  const heard = new Set(subject.worker.listeners.map(({ event }) => targetOf(event)?.name));
  for (const [key, { place, at, after, beside, isAtOpening }] of census.reads) {
    // An opening reads the names of older versions, and a listener for an unknown name is a finding of its own.
    if (!after || isAtOpening || isKnown(place) || (heard.has(place.name) && !names.declares(place.name))) continue;
    if (isPastTheEnd(place.name, (other) => names.declares(other))) continue;
    // A loop that asks for the same ending of every name is ready for some to be missing.
    const unknown = beside.filter((name) => !isKnown(names.placeOf(name)));
    if (unknown.length > 2 || (beside.length > 30 && !names.inCode(place.name))) continue;
    const message = `The worker reads ${quoted(key)}, which nothing declares or stores, so it gets no value. ${declareIt(place.name, subject)}`;
    yield { at, cause: "read", message };
  }
}

/** The fields that show a value which no player can enter, and which the worker neither wrote nor names. */
function waitingFields({ names, hidden }: Subject, { writes }: Census): Control[] {
  const isWaiting = (control: Control) => !control.editable && !control.autoCalc;
  return names.scopes.flatMap(({ fields }) =>
    [...fields].flatMap(([name, { controls }]) => {
      const shown = controls.find((control) => control.type !== "hidden" && !hidden().has(control)) ?? controls[0];
      const isWritten = writes.has(placeName({ section: shown?.section, name })) || name.startsWith("character_");
      return shown && controls.every(isWaiting) && !isWritten && !names.inCode(name) ? [shown] : [];
    }),
  );
}

/** A worker may store values for macros alone. It is a slip when a field is waiting, or a row gets nothing else. */
function* strayWrites(subject: Subject, { reads, writes }: Census, waiting: Control[]): Generator<Fault> {
  const { names, html } = subject;
  const called = new Set(html.toLowerCase().match(/(?<=@\{(?:[^{}|]*\|)?)[^{}|]+(?=\}|\|max)/g));
  const digitless = (name: string) => name.replace(/\d+/g, "");
  for (const [key, { place, at, after, beside }] of writes) {
    if (!after || isDeclared(place, subject) || reads.has(key) || called.has(place.name)) continue;
    const near = waiting.filter(
      (one) => one.section === place.section && digitless(one.name) !== digitless(place.name),
    );
    // A name that is built may be one of many spare ones, and a NaN is a finding of its own.
    const isSound = names.code().includes(place.name) && !badValue.test(after.changes.get(key)?.after ?? "");
    const isAllLost = isSound && !beside.some((name) => isDeclared(names.placeOf(name), subject));
    const always = isAllLost && near.length < 3 && near.some(({ type }) => type !== "hidden");
    const [known, mostEdits] = [near.map(({ name }) => name), Math.max(2, place.name.length / 3)];
    const meant = names.declares(place.name)
      ? ` A field has that name, but ${place.section ? "not in this section" : "only in a row"}.`
      : didYouMean(place.name, known, { mostEdits, always });
    const message = `The worker writes ${quoted(key)}, which no field shows and nothing reads, so the value is lost. Mend the name.${meant}`;
    if (meant || always || (isAllLost && place.section && !after.step?.row)) yield { at, cause: "write", message };
  }
}

function* straySections({ markup }: Subject, { sections, writes }: Census): Generator<Fault> {
  const stored = new Set(Array.from(writes.values(), ({ place }) => place.section));
  for (const [written, at] of sections) {
    const section = sectionKey(written);
    if (markup.sections.has(section) || stored.has(section)) continue;
    const message = `The worker asks for the rows of ${quoted(written)}, which is no section of the sheet, so it finds none. Mend the name.${didYouMean(section, markup.sections.keys())}`;
    yield { at, cause: section, message };
  }
}

function* emptyFields({ names, html, settings }: Subject, { writes }: Census, waiting: Control[]): Generator<Fault> {
  function mayBeBuilt(name: string): boolean {
    const words = name.toLowerCase().match(/[a-z]+/g) ?? [];
    const joints = ['"', "'", "`", "$"].flatMap((sign) => [`${words.at(-1)}${sign}`, `${words.at(-1)}_${sign}`]);
    return words.every((word) => names.code().includes(word)) && joints.some((end) => names.code().includes(end));
  }
  const isSetting = (name: string) => settingChoices(settings).some(({ attribute }) => attribute === name);
  const endingOf = (name: string) => /[_-][a-z]+$/.exec(name.toLowerCase())?.[0] ?? name;
  const endings = new Set([...writes.keys()].map(endingOf));
  for (const control of waiting.filter((one) => !isConcealed(one) && !one.name.startsWith("repeating_"))) {
    const { type, name, value = "", attributes, section } = control;
    // A label may have a name too. A readonly field may show a constant, unless the worker writes others like it.
    const isOutput =
      type === "display"
        ? !attributes.type && !attributes["data-i18n"]
        : /^(?:text|number)$/.test(type) && /^0?$/.test(value) && endings.has(endingOf(name));
    const isFed = attributes.accept || isSetting(name) || (section && names.referredTo(name, undefined));
    // A roll that calls a span fails, and that is the finding.
    if (!isOutput || isFed || mayBeBuilt(name) || html.includes(`@{${name}}`)) continue;
    const message = `Nothing gives ${quoted(`attr_${name}`)} a value, so this element stays as it is. Mend the name, or make it an input.`;
    yield { at: control, cause: "span", message };
  }
}

export default rule("unknown-attribute", "warning", "A name that is used, but that nothing declares or stores", {
  read: (subject) => [...listenerFaults(subject), ...referenceFaults(subject)],
  *review(subject, census) {
    if (subject.worker.failures.length > 0) return;
    for (const find of [builtListeners, strayReads, straySections]) yield* find(subject, census);
    const waiting = waitingFields(subject, census);
    const strays = [...strayWrites(subject, census, waiting)];
    // A field that waits for a misnamed write is mended with it.
    yield* strays.length > 0 ? strays : emptyFields(subject, census, waiting);
  },
});
