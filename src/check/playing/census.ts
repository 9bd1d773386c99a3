// What the worker really read, wrote and rolled over a whole play, for the questions that no single step answers.
import type { Call } from "../../harness/api.ts";
import { splitRowName } from "../../roll20/names.ts";
import type { Spot } from "../common/finding.ts";
import { type Names, type Place, placeName } from "../sheet/names.ts";
import type { Aftermath, Run } from "./run.ts";
import type { Step } from "./steps.ts";

export interface Access {
  place: Place;
  at: Spot | undefined;
  /** The steps that first brought it about, apart from openings. Missing if only an opening does. */
  steps: Step[] | undefined;
  /** The names that came with it in that call. */
  beside: string[];
  isAtOpening: boolean;
}

const mostLags = 25;
const mostRolls = 300;

function namesIn({ name, args: [first] }: Call): string[] {
  if (typeof first !== "object" || !first) return [];
  return name === "setAttrs" ? Object.keys(first) : Object.values(first).filter((asked) => typeof asked === "string");
}

export class Census {
  readonly reads = new Map<string, Access>();
  readonly writes = new Map<string, Access>();
  /** The sections that the worker asked for after an edit or a click. */
  readonly sections = new Map<string, Spot | undefined>();
  readonly rolls = new Map<string, Spot | undefined>();
  /** By handler, steps whose last is an edit that read a value and then changed it. */
  readonly lags = new Map<number | undefined, Step[]>();
  readonly #names: Names;
  readonly #places = new Map<string, { place: Place; key: string }>();

  constructor(names: Names) {
    this.#names = names;
  }

  /** A worker may spell a row's field in full, or without the id. */
  placeOf(written: string): { place: Place; key: string } {
    const known = this.#places.get(written);
    if (known) return known;
    const name = written.toLowerCase();
    const { section, id = "", field = "" } = splitRowName(name) ?? {};
    const short = name.slice(`repeating_${section}_`.length);
    const hasId =
      id.startsWith("-") ||
      (!this.#names.field({ section, name: short }) && this.#names.field({ section, name: field }));
    const place = { section, name: section === undefined ? name : hasId ? field : short };
    this.#places.set(written, { place, key: placeName(place) });
    return this.placeOf(written);
  }

  note({ last, steps }: Run): void {
    const isAtOpening = !last.step || last.step.verb === "reopen";
    let taken: Step[] | undefined;
    for (const call of last.calls) {
      const at = last.placeOf(call);
      const [first] = call.args;
      if (call.name === "startRoll" && this.rolls.size < mostRolls) this.rolls.set(String(first), at);
      if (call.name === "getSectionIDs" && !isAtOpening) this.sections.set(String(first), at);
      const accesses = call.name === "getAttrs" ? this.reads : call.name === "setAttrs" ? this.writes : undefined;
      const beside = accesses ? namesIn(call) : [];
      for (const written of beside) {
        const { place, key } = this.placeOf(written);
        const access = accesses?.get(key) ?? { place, at, steps: undefined, beside, isAtOpening };
        accesses?.set(key, access);
        access.isAtOpening ||= isAtOpening;
        if (isAtOpening || access.steps) continue;
        taken ??= [...steps];
        Object.assign(access, { at, beside, steps: taken });
      }
    }
    this.#noteLag(last, steps);
  }

  #noteLag({ step, calls, changes, placeOf }: Aftermath, steps: Step[]): void {
    const reads = calls.filter(({ name }) => name === "getAttrs");
    if (step?.verb !== "set" || step.value !== "3" || reads.length < 2 || this.lags.size >= mostLags) return;
    const readers = new Map<string, Call[]>();
    const overtaken = new Map<string, Call[]>();
    for (const call of calls) {
      for (const { key } of call.name.endsWith("etAttrs") ? namesIn(call).map((name) => this.placeOf(name)) : []) {
        if (call.name === "setAttrs") {
          if (changes.has(key) && !overtaken.has(key)) overtaken.set(key, [...(readers.get(key) ?? [])]);
        } else if (overtaken.has(key)) overtaken.set(key, []);
        else readers.set(key, [...(readers.get(key) ?? []), call]);
      }
    }
    const [reader] = [...overtaken.values()].flat();
    const line = reader && placeOf(reader)?.line;
    if (reader && !this.lags.has(line)) this.lags.set(line, [...steps]);
  }
}
