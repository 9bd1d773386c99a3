import type { Job } from "./job.ts";

const PATIENCE_MS = 5000;

/** A running job's hold on its character. */
export interface Hold {
  /** Wraps a callback for Roll20, so that a late reply is ignored and a throw blocks nothing. */
  reply<T>(callback: (value: T) => void): (value?: T) => void;
  /** Says that the job's click has taken effect, and is not lost if Roll20 stalls from here on. */
  commit(): void;
  /** Lets the next job run. Given a job, puts that ahead of all but the edits. */
  release(then?: Job): void;
  isCurrent(): boolean;
}

interface Entry {
  job: Job;
  since: number;
  isCommitted?: boolean;
}

/**
 * Runs one character's jobs one at a time. Each starts inside an event handler or a callback of that character, and
 * never from a timer or a promise, where Roll20 has no active character.
 */
export class Queue {
  private waiting: Entry[] = [];
  private running: Entry | undefined;
  private lastHeard = 0;

  constructor(
    private readonly run: (job: Job, hold: Hold) => void,
    /** Gives the job that follows a stall, in which some clicks were lost. */
    private readonly afterStall: (lost: number) => Job,
  ) {}

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  /** Whether a job that repairs every derived value is running or waiting. */
  get isRepairing(): boolean {
    return [this.running, ...this.waiting].some((entry) => entry?.job.opens);
  }

  /** Takes an event, with its job if it has one. */
  add(job?: Job): void {
    const now = Date.now();
    const lost = this.running && now - this.lastHeard >= PATIENCE_MS ? this.abandon(this.running, now) : undefined;
    if (job) this.insert(job, job.kind === "edit");
    if (lost !== undefined) this.insert(this.afterStall(lost), false);
    if (!this.running) this.next();
  }

  /** Edits and deletions are tried again, which does no harm if their write got through. Gives the clicks lost. */
  private abandon(stalled: Entry, now: number): number {
    const isClick = ({ job }: Entry) => job.kind === "click";
    const kept = this.waiting.filter((entry) => !isClick(entry) || now - entry.since < PATIENCE_MS);
    const lost = this.waiting.length - kept.length + Number(isClick(stalled) && !stalled.isCommitted);
    this.waiting = isClick(stalled) ? kept : [stalled, ...kept];
    this.running = undefined;
    return lost;
  }

  private insert(job: Job, isUrgent: boolean): void {
    const place = isUrgent ? this.waiting.findIndex((entry) => entry.job.kind !== "edit") : -1;
    this.waiting.splice(place < 0 ? this.waiting.length : place, 0, { job, since: Date.now() });
  }

  private next(): void {
    const entry = this.waiting.shift();
    // A copy, so that a job that is tried again does not hear the replies to its first try.
    const current = entry && { ...entry };
    this.running = current;
    if (!current) return;
    const hold: Hold = {
      isCurrent: () => this.running === current,
      commit: () => Object.assign(current, { isCommitted: true }),
      release: (then) => {
        if (!hold.isCurrent()) return;
        if (then) this.insert(then, true);
        this.next();
      },
      reply:
        <T>(callback: (value: T) => void) =>
        (value?: T) => {
          if (!hold.isCurrent()) return;
          this.lastHeard = Date.now();
          try {
            callback(value as T);
          } catch (error) {
            hold.release();
            throw error;
          }
        },
    };
    hold.reply(() => this.run(current.job, hold))();
  }
}
