import type { Control, Scope } from "../../../roll20/markup/index.ts";
import type { Flaw } from "../../common/finding.ts";
import { Hints } from "../../common/hints.ts";
import { quoted } from "../../common/text.ts";
import { slipIn } from "../../sheet/events.ts";
import { isPastTheEnd, type Place } from "../../sheet/names.ts";
import type { Subject } from "../../sheet/subject.ts";

const rule = "unknown-attribute";

type Holder = Pick<Control, "section" | "line"> & Partial<Pick<Control, "value" | "options">>;

/** The section and field that a listener names. One for a whole section has no field. */
export function targetOf(event: string): Place | undefined {
  const [, section, field, plain] =
    /^(?:change|remove):(?:(?:repeating_|_reporder:(?!repeating_))([^:]+)(?::(.+))?|([^_].*))$/.exec(event) ?? [];
  return section || plain ? { section, name: field ?? plain ?? "" } : undefined;
}

export const unheardMessage = (event: string, advice: string): string =>
  `The listener ${quoted(event)} names nothing that the sheet declares, so no edit sets it off. ${advice}`;

export const declareIt = (written: string, { names }: Subject): string =>
  `Mend the name, or add a field ${quoted(`attr_${written}`)}.${names.hints().advice(written)}`;

/** With no scopes given it may be declared anywhere, since a row's field also raises its bare name. */
const isKnown = (place: Place, { names }: Subject, scopes?: Scope[]) =>
  names.declares(place.name, scopes) || names.seemsStored(place);

function* listenerFlaws(subject: Subject): Generator<Flaw> {
  const { markup, worker } = subject;
  const sections = new Hints(markup.sections.keys());
  for (const listener of worker.listeners) {
    const { event, line } = listener;
    const target = targetOf(event);
    if (!target) continue;
    const { section, name } = target;
    const scope = markup.sections.get(section ?? "");
    const lacksSection = section !== undefined && !scope;
    if (!lacksSection && (!name || isKnown(target, subject, scope && [scope]))) continue;
    const isSpare = isPastTheEnd(name, (other) => subject.names.declares(other)) && !subject.names.inCode(name);
    // A section with an underscore in its name is another rule's finding.
    const isMisnamed = lacksSection && [...markup.sections.keys()].some((other) => other.startsWith(`${section}_`));
    if (isSpare || isMisnamed || slipIn(event, subject)) continue;
    const advice = lacksSection
      ? `Mend the name, or add the section.${sections.advice(section)}`
      : declareIt(name, subject);
    yield { rule, at: listener, cause: lacksSection ? section : `on ${line}`, message: unheardMessage(event, advice) };
  }
}

function* referenceFlaws(subject: Subject): Generator<Flaw> {
  const { markup } = subject;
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
      yield { rule, at: holder, cause: name.toLowerCase().replace(/\d+/g, ""), message };
    }
  }
}

export function* attributeFlaws(subject: Subject): Generator<Flaw> {
  yield* listenerFlaws(subject);
  yield* referenceFlaws(subject);
}
