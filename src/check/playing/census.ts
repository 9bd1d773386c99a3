// What the worker really read, wrote and rolled over a whole play, for the questions that no single step answers.
import type { Spot } from "../common/finding.ts";
import type { Place } from "../sheet/names.ts";
import type { Input } from "./controls.ts";
import { type Access, type Aftermath, namesIn } from "./run.ts";
import type { Step } from "./steps.ts";

/** A place that the worker reads, or one that it writes. */
export interface Use {
  place: Place;
  at: Spot | undefined;
  /** The first step that brought it about, apart from openings. Missing if only an opening does. */
  after: Aftermath | undefined;
  /** The names that came with it in that call. */
  beside: string[];
  isAtOpening: boolean;
}

/** Steps that should have changed nothing, what was played before them, and what came of them. */
export interface Probe {
  played: Step[];
  steps: Step[];
  aftermaths: Aftermath[];
}

export type Edit = Aftermath & { step: Step & { verb: "set" } };

/** The edits that took a field through its values, and the other fields that change what its handler reads. */
export interface Sweep {
  input: Input;
  edits: [Edit, ...Edit[]];
  partners: Input[];
  /** Those that do so without setting the handler off. */
  unheard: Input[];
  /** Whether the field is a row's, and its handler goes through all the rows. */
  sumsRows: boolean;
}

const mostRolls = 300;

export const isOpening = ({ step }: Aftermath): boolean => !step || step.verb === "reopen";

export class Census {
  /** Every step so far. */
  readonly log: Aftermath[] = [];
  readonly probes: Probe[] = [];
  readonly sweeps: Sweep[] = [];
  /** Plays in which several handlers run together: drops, and a walk at random. */
  readonly walks: Step[][] = [];
  readonly reads = new Map<string, Use>();
  readonly writes = new Map<string, Use>();
  /** The sections that the worker asked for after an edit or a click. */
  readonly sections = new Map<string, Spot | undefined>();
  readonly rolls = new Map<string, Spot | undefined>();
  /** The places that change on every opening, as a counter or a date does. */
  readonly restless = new Set<string>();

  note(aftermath: Aftermath): void {
    this.log.push(aftermath);
    for (const call of aftermath.calls) {
      const [first, at] = [call.args[0], aftermath.placeOf(call)];
      if (call.name === "startRoll" && this.rolls.size < mostRolls) this.rolls.set(String(first), at);
      if (call.name === "getSectionIDs" && !isOpening(aftermath)) this.sections.set(String(first), at);
    }
    noteUses(this.reads, aftermath.reads(), aftermath);
    noteUses(this.writes, aftermath.writes(), aftermath);
  }
}

function noteUses(uses: Map<string, Use>, accesses: Map<string, Access>, aftermath: Aftermath): void {
  const after = isOpening(aftermath) ? undefined : aftermath;
  for (const [key, { place, call }] of accesses) {
    const known = uses.get(key);
    const isAtOpening = !after || Boolean(known?.isAtOpening);
    if (known && (known.after || !after)) known.isAtOpening = isAtOpening;
    else uses.set(key, { place, at: aftermath.placeOf(call), after, beside: namesIn(call), isAtOpening });
  }
}
