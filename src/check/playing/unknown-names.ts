// Names that only a play shows to be wrong, because the worker builds them or takes them from a table.

import { didYouMean } from "../../harness/nearest.ts";
import { sectionKey } from "../../roll20/names.ts";
import type { Flaw } from "../common/finding.ts";
import { quoted } from "../common/text.ts";
import { declareIt, targetOf, unheardMessage } from "../rules/fields/unknown-attribute.ts";
import { slipIn } from "../sheet/events.ts";
import { isPastTheEnd, type Place, placeName } from "../sheet/names.ts";
import type { Subject } from "../sheet/subject.ts";
import { isConcealed } from "../sheet/visibility.ts";
import type { Census } from "./census.ts";

const rule = "unknown-attribute";

function isDeclared({ section, name }: Place, { names, markup }: Subject): boolean {
  const scope = section === undefined ? markup.top : markup.sections.get(section);
  // The rows of a section that the HTML lacks may be the worker's own store.
  return !scope || name === "" || name.startsWith("_") || names.declares(name, [scope]);
}

/** A listener that is built from a table's key looks, to a reader, like one for a name that the worker stores. */
function* builtListeners(subject: Subject, { writes }: Census): Generator<Flaw> {
  const { names, worker } = subject;
  const written = new Set(Array.from(writes.values(), ({ place }) => place.name));
  for (const listener of worker.listeners) {
    const { event, line } = listener;
    const target = targetOf(event);
    if (!target?.name || names.declares(target.name) || written.has(target.name) || !names.seemsStored(target))
      continue;
    if (names.isAssigned(target) || slipIn(event, subject)) continue;
    yield { rule, at: listener, cause: `on ${line}`, message: unheardMessage(event, declareIt(target.name, subject)) };
  }
}

function* strayReads(subject: Subject, census: Census): Generator<Flaw> {
  const { names } = subject;
  const isKnown = (place: Place) =>
    isDeclared(place, subject) || census.writes.has(placeName(place)) || names.isAssigned(place);
  const heard = new Set(subject.worker.listeners.map(({ event }) => targetOf(event)?.name));
  for (const [key, { place, at, steps, beside, isAtOpening }] of census.reads) {
    // An opening reads the names of older versions, and a listener for an unknown name is a finding of its own.
    if (!steps || isAtOpening || isKnown(place) || (heard.has(place.name) && !names.declares(place.name))) continue;
    if (isPastTheEnd(place.name, (other) => names.declares(other))) continue;
    // A loop that asks for the same ending of every name is ready for some to be missing.
    const unknown = beside.filter((name) => !isKnown(census.placeOf(name).place));
    if (unknown.length > 2 || (beside.length > 30 && !names.inCode(place.name))) continue;
    const message = `The worker reads ${quoted(key)}, which nothing declares or stores, so it gets no value. ${declareIt(place.name, subject)}`;
    yield { rule, at, cause: "read", message };
  }
}

function* strayWrites(subject: Subject, { reads, writes }: Census): Generator<Flaw> {
  const { names, html } = subject;
  const called = new Set(html.toLowerCase().match(/(?<=@\{(?:[^{}|]*\|)?)[^{}|]+(?=\}|\|max)/g));
  const neverWritten = names.scopes
    .flatMap(({ fields }) => [...fields.values()])
    .filter(({ name, controls }) => {
      const { section } = controls[0] ?? {};
      return (
        controls.every(({ editable, autoCalc, type }) => !editable && !autoCalc && type !== "hidden") &&
        !writes.has(placeName({ section, name: name.toLowerCase() }))
      );
    });
  const outputs = neverWritten.map(({ name }) => name).filter((name) => !names.inCode(name));
  for (const [key, { place, at, steps }] of writes) {
    if (!steps || isDeclared(place, subject) || reads.has(key) || called.has(place.name)) continue;
    // A worker may store values for macros alone. It is a slip when a field is waiting for nearly that name.
    const digitless = (name: string) => name.replace(/\d+/g, "");
    const meant = names.declares(place.name)
      ? ` A field has that name, but ${place.section ? "not in this section" : "only in a row"}.`
      : didYouMean(
          place.name,
          outputs.filter((name) => digitless(name) !== digitless(place.name)),
          { mostEdits: Math.max(2, place.name.length / 2) },
        );
    if (!meant) continue;
    yield {
      rule,
      at,
      cause: "write",
      message: `The worker writes ${quoted(key)}, which no field shows and nothing reads, so the value is lost. Mend the name.${meant}`,
    };
  }
}

function* straySections({ markup }: Subject, { sections, writes }: Census): Generator<Flaw> {
  const stored = new Set(Array.from(writes.values(), ({ place }) => place.section));
  for (const [written, at] of sections) {
    const section = sectionKey(written);
    if (markup.sections.has(section) || stored.has(section)) continue;
    const message = `The worker asks for the rows of ${quoted(written)}, which is no section of the sheet, so it finds none. Mend the name.${didYouMean(section, markup.sections.keys())}`;
    yield { rule, at, cause: section, message };
  }
}

/** A span shows an attribute, but gives the player no way to enter one. */
function* emptySpans({ names, markup, html }: Subject, { writes }: Census): Generator<Flaw> {
  function mayBeBuilt(name: string): boolean {
    const words = name.match(/[a-z]+/g) ?? [];
    const joints = ['"', "'", "`", "$"].flatMap((sign) => [`${words.at(-1)}${sign}`, `${words.at(-1)}_${sign}`]);
    return (
      names.inCode(name) ||
      (words.every((word) => names.code().includes(word)) && joints.some((end) => names.code().includes(end)))
    );
  }
  for (const span of markup.controls.filter(
    (control) => control.type === "display" && !control.attributes.type && !isConcealed(control),
  )) {
    const place = { section: span.section, name: span.name.toLowerCase() };
    const fields = [names.field(place), names.referredTo(place.name, undefined)];
    const hasInput = fields.some((field) => field?.controls.some(({ type }) => type !== "display"));
    if (hasInput || writes.has(placeName(place)) || place.name.startsWith("character_") || mayBeBuilt(place.name))
      continue;
    // A roll that calls it fails, and that is the finding.
    if (html.includes(`@{${span.name}}`)) continue;
    const message = `Nothing gives ${quoted(`attr_${span.name}`)} a value, so this element stays as it is. Mend the name, or make it an input.`;
    yield { rule, at: span, cause: "span", message };
  }
}

export const unknownNames = (subject: Subject, census: Census): Flaw[] =>
  [builtListeners, strayReads, strayWrites, straySections, emptySpans].flatMap((find) => [...find(subject, census)]);
