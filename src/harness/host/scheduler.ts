import { routeEvent } from "../../roll20/names.ts";
import type { Limits, SheetError, Value } from "../api.ts";
import {
  loading,
  type Message,
  nowhere,
  type Place,
  type Reason,
  type Report,
  type Task,
  type Transport,
} from "../protocol.ts";
import type { Clock } from "./clock.ts";

/** Why something is happening. Its place is that of the handler or button at work. */
export interface Cause extends Place {
  /** Whatever was given with the step that began it all. It follows events, replies, timers, rolls and queries. */
  origin: unknown;
  /** The event being handled, named as `on` names it. */
  event: string | undefined;
  reason?: Reason | undefined;
}

/** A limit that was reached. */
export interface Overrun {
  problem: string;
  limit: SheetError["limit"];
  place?: Place | undefined;
}

/** A task for a worker, with what led to it. */
export interface Job {
  worker: Worker;
  task: Task;
  parent: Job | undefined;
  depth: number;
  cause: Cause;
  /** Old values that reads made straight from this task still see. */
  stale?: Map<string, Value | undefined> | undefined;
}

/** One browser's worker, and its host's ears. */
export interface Worker {
  transport: Transport;
  receive(message: Message, job: Job | undefined): void;
  /** The worker was stopped, or its work dropped. */
  ranAway(overrun: Overrun, job: Job | undefined): void;
  loadFailed(): void;
  /** Called after each step of the host's, when the attributes are in a state fit to show. */
  stepped(): void;
}

const largestBatch = 500;
const noCause: Cause = { ...nowhere, origin: undefined, event: undefined };

/** The events that led to a job, latest first. */
export function eventsBehind(job: Job | undefined): string[] {
  const events = new Set<string>();
  for (let step = job, looked = 0; step && looked < 50; step = step.parent, looked++) {
    if (step.cause.event) events.add(step.cause.event);
  }
  return [...events];
}

/** Decides what the workers do next. Tasks go first in, first out, so the same actions always play out alike. */
export class Scheduler {
  /** How many round trips the workers have made: a measure of work that is the same on every machine. */
  batches = 0;
  readonly #clock: Clock;
  readonly #limits: Limits;
  readonly #workers = new Set<Worker>();
  readonly #unloaded = new Set<Worker>();
  readonly #actions: (() => void)[] = [];
  #queue: Job[] = [];
  #cause = noCause;
  #parent: Job | undefined;
  #running: Promise<void> | undefined;
  #wake: (() => void) | undefined;
  #hostWork = 0;
  #spent = 0;
  #drops = 0;
  #deadline = 0;

  constructor(clock: Clock, limits: Limits) {
    this.#clock = clock;
    this.#limits = limits;
  }

  add(worker: Worker): void {
    this.#workers.add(worker);
    this.#unloaded.add(worker);
  }

  remove(worker: Worker): void {
    this.#workers.delete(worker);
    this.#wake?.();
    worker.transport.close();
  }

  /** Why the step that is being taken is being taken. */
  get cause(): Cause {
    return this.#cause;
  }

  send(worker: Worker, task: Task, stale?: Job["stale"]): void {
    const parent = this.#parent;
    const event = task.type === "event" ? routeEvent(task.name).listener : this.#cause.event;
    const cause = { ...noCause, origin: this.#cause.origin, event };
    this.#queue.push({ worker, task, parent, depth: (parent?.depth ?? 0) + 1, cause, stale });
  }

  /** Takes a step with more known of its cause. */
  because(known: Partial<Cause>, step: () => void): void {
    this.#within(this.#parent, { ...this.#cause, ...known }, step);
  }

  /**
   * Takes a step now if the worker is quiet, and otherwise as soon as it has heard of the step before, ahead of the
   * replies to that one. That is how two quick actions overlap in Roll20. Resolves when all is quiet.
   */
  act(step: () => void, timerWait: number): Promise<void> {
    this.#deadline = Math.max(this.#deadline, this.#clock.now + timerWait);
    if (this.#running) this.#actions.push(step);
    return this.interrupt(this.#running ? () => {} : step);
  }

  /** Takes a step at once, whatever is under way. */
  interrupt(step: () => void, origin?: unknown): Promise<void> {
    if (this.#workers.size === 0) return Promise.resolve();
    this.because(origin === undefined ? {} : { origin }, step);
    this.#stepped();
    this.#wake?.();
    this.#running ??= this.#run();
    return this.#running;
  }

  /** Counts as work under way until `work` is done and the step that it yields is taken. */
  await(work: Promise<() => void>): void {
    const resume = this.keepCause();
    this.#hostWork++;
    void work.then((step) => {
      this.#hostWork--;
      return this.interrupt(() => resume(step));
    });
  }

  /** Returns what takes a later step as part of the chain that is now under way, so that its length is still counted. */
  keepCause(): (step: () => void) => void {
    const [parent, cause, drops] = [this.#parent, this.#cause, this.#drops];
    // A roll that was in flight must not start a runaway up again.
    return (step) => drops === this.#drops && this.#within(parent, cause, step);
  }

  #stepped(): void {
    for (const worker of this.#workers) worker.stepped();
  }

  #within(parent: Job | undefined, cause: Cause, step: () => void): void {
    const before = [this.#parent, this.#cause] as const;
    [this.#parent, this.#cause] = [parent, cause];
    try {
      step();
    } finally {
      [this.#parent, this.#cause] = before;
    }
  }

  async #run(): Promise<void> {
    try {
      // Always awaited, so that this run is on record before it can end.
      await this.#deliver(this.#queue.splice(0, largestBatch));
      while (this.#workers.size > 0) {
        if (this.#actions.length > 0) await this.#deliver(this.#takeAction());
        else if (this.#queue.length > 0) await this.#deliver(this.#queue.splice(0, largestBatch));
        else if (this.#hostWork > 0) await new Promise<void>((resolve) => (this.#wake = resolve));
        else if (!this.#clock.runNext(this.#deadline)) break;
      }
    } finally {
      this.#running = undefined;
      this.#spent = 0;
      this.#deadline = 0;
    }
  }

  #takeAction(): Job[] {
    const earlier = this.#queue.splice(0);
    this.#spent = 0;
    this.#actions.shift()?.();
    this.#stepped();
    const own = this.#queue;
    this.#queue = earlier;
    return own;
  }

  async #deliver(jobs: Job[]): Promise<void> {
    const drops = this.#drops;
    for (const worker of this.#workers) {
      const own = jobs.filter((job) => job.worker === worker && drops === this.#drops);
      if (this.#unloaded.delete(worker) || own.length > 0) await this.#runBatch(worker, own);
    }
  }

  async #runBatch(worker: Worker, jobs: Job[]): Promise<void> {
    const [clock, limits] = [this.#clock, this.#limits];
    this.batches++;
    const tooDeep = jobs.find(({ depth }) => depth > limits.depth);
    if (tooDeep) {
      const problem = `was still not quiet after a chain of ${limits.depth} events and callbacks`;
      this.#dropWork(worker, { problem, limit: "depth" }, tooDeep);
      return;
    }
    const tasks = jobs.map(({ task }) => task);
    const { messages, stopped } = await worker.transport.run({
      now: clock.now,
      tasks,
      milliseconds: limits.milliseconds,
    });
    if (!this.#workers.has(worker)) return;
    let latest = jobs.at(-1);
    for (const message of messages) {
      if (message.type === "call" || message.type === "timer") {
        if (++this.#spent > limits.calls) break;
        latest = jobs[message.task];
      }
      const job = jobs[message.task];
      this.#within(job, job?.cause ?? noCause, () => worker.receive(message, job));
    }
    this.#stepped();
    if (stopped) this.#stopped(worker, stopped, jobs[stopped.task]);
    else if (this.#spent > limits.calls) {
      this.#dropWork(worker, { problem: `made ${limits.calls} calls and was still not quiet`, limit: "calls" }, latest);
    }
  }

  #stopped(worker: Worker, { task, reason, limit, place }: NonNullable<Report["stopped"]>, job: Job | undefined): void {
    if (task === loading) worker.loadFailed();
    this.#dropWork(worker, { problem: task === loading ? `${reason} as it loaded` : reason, limit, place }, job);
  }

  #dropWork(worker: Worker, overrun: Overrun, job: Job | undefined): void {
    this.#queue = [];
    this.#drops++;
    this.#spent = 0;
    this.#within(undefined, job?.cause ?? noCause, () => worker.ranAway(overrun, job));
  }
}
