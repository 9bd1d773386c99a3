// The one path of every event: queue, read, resolve, one silent write, then any row removals and any card.
// It uses callbacks throughout, since Roll20 loses the active character across a promise.
import { macro, sayMacro } from "../declare/macro.ts";
import type { Blueprint, List, Move, Needs } from "../declare/model.ts";
import { allNeeds, noNeeds } from "../declare/shapes.ts";
import { type Say, type Text, word } from "../declare/text.ts";
import { isOlderFormat } from "../features/migrations.ts";
import { finishLastRoll, post, rollFor } from "./cards.ts";
import { Draft, idsIn, Unread } from "./draft.ts";
import type { Job } from "./job.ts";
import { follow } from "./moves.ts";
import { Plan } from "./plan.ts";
import { type Hold, Queue } from "./queue.ts";
import { Recent } from "./recent.ts";
import { type Effects, type Reading, resolve } from "./resolve.ts";
import type { Roll20 } from "./roll20.ts";
import { type Answer, fillDraft, type Listing, namesToRead, normalise, type Request } from "./snapshot.ts";

export interface Runner {
  roll20: Roll20;
  blueprint: Blueprint;
  say: Say;
  opening: Move;
  /** Adds the author's own file and line to an error. */
  locate(error: unknown): unknown;
}

/** One try at a job. */
interface Attempt {
  job: Job;
  hold: Hold;
  needs: Needs;
  /** Whether it reads by the hopeful plan. */
  isHopeful: boolean;
  done(): void;
}

/** Runs the transactions of one character. */
export class Transactions {
  readonly recent = new Recent();
  readonly queue = new Queue(
    (job, hold) => this.run({ job, hold, needs: this.needsOf(job), isHopeful: true, done: () => hold.release() }),
    (lost) => ({ kind: "other", move: follow(), ...(lost > 0 && { aside: word("clicks-dropped", { count: lost }) }) }),
  );
  /** Whether anyone has changed the character since the running job began to read. */
  isOvertaken = false;

  constructor(
    private readonly runner: Runner,
    private readonly characterId: string,
  ) {}

  private run(attempt: Attempt): void {
    const { job, hold, needs, isHopeful } = attempt;
    const { blueprint, locate } = this.runner;
    const request = { plan: new Plan(blueprint, needs, job.row, isHopeful), listing: new Map(), own: job.row };
    this.read(request, hold, (answer) => {
      // The edit is followed first, and then this job reads again.
      if (this.isOvertaken && job.kind !== "edit" && !job.opens) return hold.release(job);
      try {
        this.decide(attempt, request, () => this.draftOf(job, request, answer));
      } catch (error) {
        if (error instanceof Unread && isHopeful) return this.run({ ...attempt, isHopeful: false });
        this.giveUp(job);
        throw locate(error);
      }
    });
  }

  private decide(attempt: Attempt, { listing }: Request, newReading: () => Reading): void {
    const { job, hold, needs, isHopeful, done } = attempt;
    const reading = newReading();
    const wider = isHopeful && job.move.widen?.(reading.draft);
    if (!job.opens && isOlderFormat(reading.draft)) this.open(hold, () => this.run(attempt));
    else if (wider) this.run({ ...attempt, needs: allNeeds([needs, wider]), isHopeful: false });
    else if (job.row && !reading.row) {
      this.giveUp(job);
      done();
    } else {
      const rolled = (job.rolled ?? []).map(({ results }) => results);
      const effects = resolve(job, reading, newReading, { characterId: this.characterId, text: job.text, rolled });
      if ("writes" in effects) this.write(attempt, effects, listing);
      else if ("roll" in effects) this.roll(job, effects.roll, hold);
      else this.open(hold, () => this.whisper(effects.reopen, done));
    }
  }

  /** A whisper to the GM is also seen by whoever sent it. */
  private whisper(text: Text, done: () => void): void {
    post(this.runner.roll20, sayMacro(macro`/w gm ${text}`, this.runner.say));
    done();
  }

  /** Migrates and repairs the character, within another job's hold. */
  private open(hold: Hold, done: () => void): void {
    const move = this.runner.opening;
    this.run({ job: { kind: "other", move, opens: true }, hold, needs: move.needs, isHopeful: true, done });
  }

  private needsOf({ move, edited, kind, row }: Job): Needs {
    const { recorder, edits } = this.runner.blueprint;
    const mayBeStep = kind === "click" || row?.deleted || (edited && edits.get(edited.field)?.step);
    const changes = new Set([...(edited ? [edited.field] : []), ...((mayBeStep && recorder?.fields) || [])]);
    return allNeeds([move.needs, noNeeds({ changes, near: changes })]);
  }

  private read({ plan, listing, own }: Request, hold: Hold, then: (answer: Answer) => void): void {
    const { roll20 } = this.runner;
    const sections = [...plan.everyRow.keys()];
    const readValues = () =>
      roll20.getAttrs(
        namesToRead({ plan, listing, own }),
        hold.reply((values: object) => then(normalise(values))),
      );
    const onIds = (section: List) => (ids: string[]) => {
      listing.set(section, [...new Set(ids.map((id) => id.toLowerCase()))]);
      if (listing.size === sections.length) readValues();
    };
    this.isOvertaken = false;
    if (sections.length === 0) readValues();
    for (const section of sections) roll20.getSectionIDs(`repeating_${section.name}`, hold.reply(onIds(section)));
  }

  private draftOf({ edited }: Job, request: Request, answer: Answer): Reading {
    const { recent, runner } = this;
    const draft = new Draft(runner.blueprint, runner.say, idMaker(runner.roll20), recent.isPending);
    const row = fillDraft(draft, request, answer, recent.isGone);
    const cells = edited && draft.cellsOf(edited.field, row);
    if (edited && cells) {
      cells.edited.add(edited.field);
      const typed = recent.crossed.get(edited.name);
      if (typed !== undefined && edited.field.role === "input") cells.put(edited.field, typed);
    }
    return { draft, row };
  }

  private giveUp(job: Job): void {
    if (job.row?.deleted) this.recent.noteRemoval(job.row.id.toLowerCase());
    finishLastRoll(this.runner.roll20, job);
  }

  private roll(job: Job, text: string, hold: Hold): void {
    hold.commit();
    rollFor(this.runner.roll20, job, text, (next) => (hold.isCurrent() ? hold.release(next) : this.queue.add(next)));
    // A player may take minutes over a query, and one that is cancelled is never answered.
    if (text.includes("?{")) hold.release();
  }

  private write({ job, hold, done }: Attempt, effects: Effects, listing: Listing): void {
    const { recent, runner } = this;
    const { draft, writes, removals, reordered, card, computed } = effects;
    this.sweep(draft, listing);
    for (const { id, prefix, isNew } of draft.allRows()) if (isNew) recent.noteReturn(id, prefix);
    for (const { id } of draft.removed) recent.noteRemoval(id);
    for (const { field } of runner.blueprint.fadings) recent.seen.set(field, draft.raw(field));
    if (job.edited) recent.crossed.delete(job.edited.name);

    const afterWrite = () => {
      recent.confirm();
      for (const prefix of removals) this.remove(prefix);
      for (const { name, order } of reordered) {
        if (draft.raw(order)) runner.roll20.setSectionOrder(name, draft.raw(order).split(","));
      }
      done();
    };
    hold.commit();
    const hasWrites = Object.keys(writes).length > 0;
    if (hasWrites) {
      recent.noteWrite(writes);
      runner.roll20.setAttrs(writes, { silent: true }, hold.reply(afterWrite));
    }
    finishLastRoll(runner.roll20, job, computed);
    if (card) post(runner.roll20, card);
    if (!hasWrites) afterWrite();
  }

  /** Removes the rows that an earlier write named, and that were left when the browser closed or Roll20 stalled. */
  private sweep(draft: Draft, listing: Listing): void {
    const listed = new Map([...listing].map(([{ name }, ids]) => [name, new Set(ids)]));
    for (const prefix of idsIn(draft.before.get(draft.blueprint.doomed) ?? "")) {
      const [, section = "", id = ""] = prefix.split("_");
      if (listed.get(section)?.has(id) ?? !this.recent.swept.has(prefix)) this.remove(prefix);
      else this.recent.swept.add(prefix);
    }
  }

  private remove(prefix: string): void {
    this.recent.noteSweep(prefix);
    this.runner.roll20.removeRepeatingRow(prefix);
  }
}

/** Roll20 can give one id twice within a millisecond, and two that differ only in case name one row. */
function idMaker(roll20: Roll20): () => string {
  const made = new Set<string>();
  return () => {
    let id: string;
    do id = roll20.generateRowID();
    while (made.has(id.toLowerCase()));
    made.add(id.toLowerCase());
    return id;
  };
}
