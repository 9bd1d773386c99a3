// The things that a player can do on a sheet, and what play has shown of each.
import { cardSource } from "../../../harness/chat/message.ts";
import type { Button } from "../../../roll20/markup/index.ts";
import { edit, type Input, marksOf, press } from "../../playing/controls.ts";
import { dropsOn } from "../../playing/pages.ts";
import { placeOf } from "../../playing/shown.ts";
import type { Step } from "../../playing/steps.ts";
import { placeName } from "../../sheet/names.ts";
import { closedSections } from "../../sheet/visibility.ts";
import { type Counterparts, nameOf } from "../paired/counterparts.ts";
import type { Pair } from "../paired/pair.ts";
import type { Chance } from "./chance.ts";
import { pageFiller } from "./drops.ts";
import { type Entries, entriesOn } from "./entries.ts";
import { type Focus, focusOf } from "./focus.ts";

export interface Stop {
  kind: "field" | "button" | "section" | "drop";
  section: string | undefined;
  /** The name of a field's place. */
  place?: string;
  entries?: Entries;
  /** Its steps, still without their row. A field's take the value. */
  steps(value: string): Step[];
  /** Whether it is near something that differs in the sheets' texts. */
  isSuspect: boolean;
  /** Whether a worker listens to it, or a formula calls it. */
  isHeard: boolean;
  visits: number;
  isPlayed: boolean;
  /** The places that it was seen to read, and to change. */
  reads: Set<string>;
  writes: Set<string>;
  /** The distinct things that it was seen to do, numbers aside. */
  outcomes: Set<string>;
}

export class Stops {
  readonly all: Stop[];
  /** Roll buttons come first, since they change nothing. */
  readonly buttons: Stop[];
  /** Those whose rows only a worker makes. */
  readonly closedSections: Set<string>;
  readonly focus: Focus;
  /** By place, the stops that change it, and the buttons that read it. */
  readonly #writers = new Map<string, Stop[]>();
  readonly #readers = new Map<string, Stop[]>();

  constructor(counterparts: Counterparts, chance: Chance, textInNumbers: boolean) {
    const { old, next, controls } = counterparts;
    const focus = focusOf(old, next);
    const entriesOf = entriesOn(old, focus, chance, textInNumbers);
    const filled = pageFiller(old, chance);
    const heard = new Set(
      [old, next].flatMap(({ worker }) => worker.listeners.map(({ event }) => event.replace(/.*:/, ""))),
    );
    const stop = (kind: Stop["kind"], section: string | undefined, name: string, steps: Stop["steps"]): Stop => {
      const isIn = (names: Set<string>) => names.has(name.toLowerCase()) || names.has(`repeating_${section}`);
      const [reads, writes, outcomes] = [new Set<string>(), new Set<string>(), new Set<string>()];
      return {
        kind,
        section,
        steps,
        isSuspect: isIn(focus.names),
        isHeard: isIn(heard),
        visits: 0,
        isPlayed: false,
        reads,
        writes,
        outcomes,
      };
    };
    function field(input: Input): Stop {
      const [made, entries] = [
        stop("field", input.section, input.name, (value) => [edit(input, value)]),
        entriesOf(input),
      ];
      return { ...made, place: nameOf(input), entries, isSuspect: made.isSuspect || entries.isAskedFor };
    }
    function button(own: Button): Stop {
      const made = stop("button", own.section, own.name, () => [press(own, old.markup)]);
      return {
        ...made,
        isHeard: true,
        isSuspect: made.isSuspect || counterparts.buttonsAt(own)?.twin.value !== own.value,
      };
    }
    const rowStep = (section: string): Step => ({ verb: chance.oneIn(3) ? "reorder" : "remove", row: { section } });
    // A sheet often has one button on each of its pages.
    const likeness = (own: Button) =>
      [own.section, own.name, ...[own, counterparts.buttonsAt(own)?.twin ?? own].map(marksOf)].join();
    const distinctButtons = new Map([...controls.rolls, ...controls.actions].map((own) => [likeness(own), own]));
    this.focus = focus;
    this.closedSections = closedSections(old.elements, old.stylesheet);
    this.buttons = Array.from(distinctButtons.values(), button);
    this.all = [
      ...controls.inputs.map(field),
      ...this.buttons,
      ...dropsOn(old).map(({ section, steps }) => ({
        ...stop("drop", section, "", () => steps.map(filled)),
        isHeard: true,
      })),
      ...controls.sections.map((section) => stop("section", section, "", () => [rowStep(section)])),
    ];
    for (const one of this.all) if (one.place) this.#note(one, one.place, one.writes, this.#writers);
  }

  writersOf(place: string | undefined): Stop[] {
    return this.#writers.get(place ?? "") ?? [];
  }

  readersOf(place: string | undefined): Stop[] {
    return this.#readers.get(place ?? "") ?? [];
  }

  /** Whether anything comes of a stop besides its own value. */
  isLively({ isHeard, place }: Stop): boolean {
    return isHeard || this.readersOf(place).length > 0;
  }

  /** The fields whose entries may reach a place, or the stop that is being played, as far as play has shown. */
  fieldsBehind(place: string, stop: Stop | undefined): Set<string> {
    const writers = [place, ...(stop?.reads ?? [])].flatMap((read) => this.writersOf(read));
    return new Set([stop, ...writers].flatMap((writer) => writer?.place ?? []));
  }

  /** Notes what a stop has just done. */
  learn(stop: Stop, { old, next, screens, mismatches }: Pair): void {
    const { calls, changes, cards, step } = old.last;
    const allCalls = [...calls, ...next.last.calls];
    const reads = new Set([...old.last.reads().keys(), ...next.last.reads().keys()]);
    const rolled = allCalls.flatMap(({ name, args: [text] }) => (name === "startRoll" ? String(text) : []));
    const button = stop.kind === "button" ? (step?.at as Button | undefined) : undefined;
    for (const text of button?.type === "roll" ? [button.value, ...rolled] : rolled)
      old.calculate(text, old.rows(stop.section)[0], (name) => reads.add(placeName(placeOf(name))));
    for (const place of reads) this.#note(stop, place, stop.reads, stop.kind === "button" ? this.#readers : undefined);
    for (const place of changes.keys()) this.#note(stop, place, stop.writes, this.#writers);
    for (const section of old.touched.sections) this.#note(stop, `repeating_${section}`, stop.writes, this.#writers);
    const shapes = cards.map(({ text }) => text.replace(/-?\d+|Sword/g, ""));
    stop.outcomes.add([calls.length, ...changes.keys(), ...shapes].join());
    stop.isPlayed = true;
    stop.isHeard ||= allCalls.length > 0 || screens.formulas.has(stop.place ?? "");
    stop.isSuspect ||= cards.some((card) => this.focus.templates.has(cardSource(card)?.template ?? ""));
    // A button that has shown its difference has no more to tell than another.
    if (button && mismatches.length > 0) stop.isSuspect = false;
  }

  #note(stop: Stop, place: string, own: Set<string>, index: Map<string, Stop[]> | undefined): void {
    if (own.has(place)) return;
    own.add(place);
    if (index && !index.get(place)?.push(stop)) index.set(place, [stop]);
  }
}
