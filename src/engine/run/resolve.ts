// The pure middle of every transaction: move, record the step, derive, and take the difference.
import { Macro, sayMacro } from "../declare/macro.ts";
import type { Done, List, Occasion } from "../declare/model.ts";
import { Refusal } from "../declare/results.ts";
import { joined, type Text, word } from "../declare/text.ts";
import { newerFormat } from "../features/migrations.ts";
import { derive } from "./derive.ts";
import { type Cells, type Draft, type DraftRow, idsIn } from "./draft.ts";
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
  post: string | undefined;
  computed: Record<string, string>;
}

const hasInputs = (cells: Cells, job: Job): boolean =>
  [...cells.after.keys(), ...(job.movesOn ? cells.edited : [])].some(({ role }) => role === "input");

function fade(draft: Draft, job: Job, { keepsNotice }: Done): void {
  const rows = draft.allRows();
  const hasRowChanges = draft.removed.length > 0 || rows.some((row) => row.isNew || hasInputs(row, job));
  const inputs = hasRowChanges || hasInputs(draft, job);
  if (!job.movesOn || keepsNotice) return;
  for (const { field, next } of draft.blueprint.fadings) {
    if (!draft.after.has(field)) draft.put(field, next(draft.raw(field), inputs));
  }
}

/** The write names the rows still to go, so that the action is whole even if the browser closes before they do. */
function finish(draft: Draft, { post, computed = {} }: Done, isRefusal: boolean): Effects {
  const { doomed, sections } = draft.blueprint;
  const removals = draft.removed.filter(({ isStored }) => isStored).map(({ prefix }) => prefix);
  if (!isRefusal && (removals.length > 0 || Object.keys(draft.changes()).length > 0)) {
    if (removals.length > 0 || idsIn(draft.raw(doomed)).length > 0) draft.put(doomed, removals.join());
  }
  const said = (value: Text | Macro) =>
    sayMacro(value instanceof Macro ? value : new Macro(["", ""], [value]), draft.say);
  return {
    draft,
    writes: isRefusal ? Object.fromEntries(draft.writes()) : draft.changes(),
    removals,
    reordered: sections.filter(({ order }) => draft.after.has(order)),
    post: post && said(post),
    computed: Object.fromEntries(Object.entries(computed).map(([key, value]) => [key, said(value)])),
  };
}

/** `reading` makes a new draft of what was read each time, so that a refusal can start from a clean one. */
export function resolve(
  job: Job,
  reading: () => Reading,
  occasion: Occasion,
): Effects | { roll: string } | { reopen: Text } {
  let { draft, row } = reading();
  const { notice, recorder } = draft.blueprint;
  const newer = newerFormat(draft);
  if (newer) {
    draft.after.clear();
    draft.put(notice, word("format-newer", { format: newer }));
    return {
      draft,
      writes: Object.fromEntries(draft.writes()),
      removals: [],
      reordered: [],
      post: undefined,
      computed: {},
    };
  }

  const verdict = job.move.run(draft, row, occasion);
  if ("roll" in verdict) return { roll: sayMacro(verdict.roll, draft.say) };
  if ("reopen" in verdict) return verdict;
  const isRefusal = verdict instanceof Refusal;
  const done: Done = isRefusal ? { notice: verdict.refusal } : verdict;
  if (isRefusal) ({ draft, row } = reading());
  else {
    if (done.step) recorder?.record(draft, done.step, Boolean(done.whole));
    fade(draft, job, done);
  }

  if (done.notice !== undefined) draft.put(notice, done.notice);
  if (job.aside) draft.put(notice, joined([job.aside, draft.raw(notice)], " "));
  for (const field of job.move.clears ?? []) draft.put(field, "");
  // An edit that was refused may be to a derived field, which must go back.
  if (!isRefusal || job.edited) derive(draft);
  return finish(draft, done, isRefusal && !job.edited);
}
