// What a test passes in is checked at the door, so that a mistake is named where it was made.

import { routeEvent } from "../roll20/names.ts";
import type { Attrs, HostOptions } from "./api.ts";
import { longestValue } from "./host/attribute-calls.ts";
import { didYouMean, unknownName } from "./nearest.ts";
import { defaultQuirks, type Quirks } from "./quirks.ts";

export function checkValue(name: string, value: unknown): void {
  if (typeof value === "string" && value.length > longestValue) {
    throw new RangeError(`The value of "${name}" is ${(value.length / 2 ** 20).toFixed(1)} MB; the limit is 20 MB.`);
  }
  if (["string", "number", "boolean"].includes(typeof value)) return;
  throw new TypeError(`The value of "${name}" must be text, a number or a boolean, but it is ${String(value)}.`);
}

export function checkAttrs(attrs: Attrs = {}): Attrs {
  for (const [name, value] of Object.entries(attrs)) checkValue(name, value);
  return attrs;
}

export function checkHtml(html: unknown): string {
  if (typeof html !== "string") {
    throw new TypeError('html needs the text of the sheet, as in { html: readFileSync("sheet.html", "utf8") }.');
  }
  if (/^[^<\n]*\.html?$/i.test(html.slice(0, 1000))) {
    throw new TypeError(`html must be the text of the sheet, but "${html}" is a file's name.`);
  }
  return html;
}

export function checkOptions({ attrs, translation, manifest, compendium }: HostOptions): void {
  checkAttrs(attrs);
  if (translation !== undefined && typeof translation !== "object") {
    throw new TypeError("translation must be an object: parse the text of translation.json first.");
  }
  if (manifest !== undefined && typeof manifest !== "object") {
    throw new TypeError("manifest must be an object: parse the text of sheet.json first.");
  }
  if (compendium !== undefined && !Array.isArray(compendium))
    throw new TypeError("compendium must be a list of pages.");
}

export function chooseQuirks(chosen: Partial<Quirks> = {}): Quirks {
  const unknown = Object.keys(chosen).find((name) => !Object.hasOwn(defaultQuirks, name));
  if (unknown) throw unknownName("There is no quirk", unknown, Object.keys(defaultQuirks));
  for (const [name, value] of Object.entries(chosen)) {
    const type = typeof defaultQuirks[name as keyof Quirks];
    if (typeof value !== type) throw new TypeError(`The quirk ${name} must be a ${type}, but it is ${value}.`);
  }
  return { ...defaultQuirks, ...chosen };
}

const eventKinds = ["change", "clicked", "remove", "sheet", "mancer", "mancerroll"];

/** Why no listener could hear an event of this name, if none could. */
function whyUnheard(event: string): string | undefined {
  const [, kind, subject = event] = /^([^:]*):(.*)$/s.exec(event) ?? [];
  if (kind !== undefined && !eventKinds.includes(kind)) {
    if (/^(?:page$|mancer)/.test(kind)) return "the harness has no Charactermancer.";
    return `no event starts with "${kind}:".${didYouMean(kind, eventKinds, { always: true })}`;
  }
  if (subject === "") return "it names nothing.";
  if (subject.includes(" ")) return "it has a space in it. Fire one event at a time.";
  const isMisread = subject.includes(":") && routeEvent(subject).row !== false;
  return isMisread ? "name a row's field in full, as in repeating_gear_ID_unit_weight." : undefined;
}

export function checkEvent(event: string): void {
  const reason = whyUnheard(String(event).toLowerCase());
  if (reason) throw new Error(`Cannot fire "${event}": ${reason}`);
}
