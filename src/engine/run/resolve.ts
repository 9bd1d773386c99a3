// The pure middle of every transaction: move, record the step, derive, and take the difference.
import { type Macro, macro, sayMacro } from "../declare/macro.ts";
import type { Done, List, Occasion } from "../declare/model.ts";
import { Refusal } from "../declare/results.ts";
import { joined, type Text, word } from "../declare/text.ts";
import { newerFormat } from "../features/migrations.ts";
import { derive } from "./derive.ts";
import type { Cells, Draft, DraftRow } from "./draft.ts";
import type { Job } from "./job.ts";

export interface Reading {
  draft: Draft;
  row: DraftRow | undefined;
}

export interface Effects {
  draft: Draft;
  writes: Record<string, string>;
  /** The rows to remove after the write, by prefix. */
  removals: string[];
  reordered: List[];
  card: string | undefined;
  computed: Record<string, string>;
}

function fade(draft: Draft): void {
  const hasInputs = (cells: Cells) => [...cells.after.keys(), ...cells.edited].some(({ role }) => role === "input");
  const inputs =
    draft.removed.length > 0 ||
    [draft, ...draft.allRows()].some(hasInputs) ||
    draft.allRows().some(({ isNew }) => isNew);
  for (const { field, next } of draft.blueprint.fadings) {
    if (!draft.after.has(field)) draft.put(field, next(draft.raw(field), inputs));
  }
}

/** A refusal leaves even an untouched row unstored. */
const refusalOf = (draft: Draft): Effects => ({
  draft,
  writes: Object.fromEntries(draft.writes()),
  removals: [],
  reordered: [],
  card: undefined,
  computed: {},
});

/** The write names the rows still to go, so that the action is whole even if the browser closes before they do. */
function effectsOf(draft: Draft, { post, computed = {} }: Done): Effects {
  const { doomed, sections } = draft.blueprint;
  const removals = draft.removed.filter(({ isStored }) => isStored).map(({ prefix }) => prefix);
  const writes = draft.changes();
  // Clearing an old list is worth no write of its own.
  const isWriting = removals.length > 0 || Object.keys(writes).length > 0;
  if (isWriting && draft.raw(doomed) !== removals.join()) writes[doomed.name] = removals.join();
  const said = (value: Text | Macro) => sayMacro(macro`${value}`, draft.say);
  return {
    draft,
    writes,
    removals,
    reordered: sections.filter(({ order }) => draft.after.has(order)),
    card: post && said(post),
    computed: Object.fromEntries(Object.entries(computed).map(([key, value]) => [key, said(value)])),
  };
}

/** `newReading` makes another draft of what was read, so that a refusal can start from a clean one. */
export function resolve(
  job: Job,
  reading: Reading,
  newReading: () => Reading,
  occasion: Occasion,
): Effects | { roll: string } | { reopen: Text } {
  const { notice, recorder } = reading.draft.blueprint;
  const newer = newerFormat(reading.draft);
  if (newer) {
    reading.draft.after.clear();
    reading.draft.put(notice, word("format-newer", { format: newer }));
    return refusalOf(reading.draft);
  }

  const verdict = job.move.run(reading.draft, reading.row, occasion);
  if ("roll" in verdict) return { roll: sayMacro(verdict.roll, reading.draft.say) };
  if ("reopen" in verdict) return verdict;
  const isRefusal = verdict instanceof Refusal;
  const { draft } = isRefusal ? newReading() : reading;
  const done: Done = isRefusal ? { notice: verdict.refusal, keepsNotice: true } : verdict;

  if (done.step) recorder?.record(draft, done.step, Boolean(done.whole));
  if (job.movesOn && !done.keepsNotice) fade(draft);
  if (done.notice !== undefined) draft.put(notice, done.notice);
  if (job.aside) draft.put(notice, joined([job.aside, draft.raw(notice)], " "));
  for (const field of job.move.clears ?? []) draft.put(field, "");
  // An edit stands even if its move refuses, so what follows from it is still due.
  if (isRefusal && !job.edited) return refusalOf(draft);
  derive(draft);
  return effectsOf(draft, done);
}
