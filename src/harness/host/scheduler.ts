import type { Limits, Value } from "../api.ts";
import { routeEvent } from "../names.ts";
import { loading, type Message, type Report, type Task, type Transport } from "../protocol.ts";
import type { Clock } from "./clock.ts";

/** A task for the worker, with what led to it. */
export interface Job {
  task: Task;
  cause: Job | undefined;
  depth: number;
  /** The raw name of the event that it is, or that it last descends from. */
  event: string | undefined;
  /** Old values that reads made straight from this task still see. */
  stale?: Map<string, Value | undefined> | undefined;
}

interface Surroundings {
  transport: Transport;
  clock: Clock;
  limits: Limits;
  receive(message: Message, job: Job | undefined): void;
  /** The worker was stopped, or its work dropped. */
  ranAway(problem: string, job: Job | undefined, line: number | undefined): void;
  loadFailed(): void;
  /** Called after each step of the host's, when the attributes are in a state fit to show. */
  stepped(): void;
}

const largestBatch = 500;

/** The events that led to a job, latest first. */
export function eventsBehind(job: Job | undefined): string[] {
  const events = new Set<string>();
  for (let step = job, looked = 0; step && looked < 50; step = step.cause, looked++) {
    if (step.event) events.add(routeEvent(step.event).listener);
  }
  return [...events];
}

/** Decides what the worker does next. Tasks go first in, first out, so the same actions always play out alike. */
export class Scheduler {
  /** How many round trips the worker has made: a measure of work that is the same on every machine. */
  batches = 0;
  readonly #around: Surroundings;
  readonly #actions: (() => void)[] = [];
  #queue: Job[] = [];
  #cause: Job | undefined;
  #running: Promise<void> | undefined;
  #wake: (() => void) | undefined;
  #hostWork = 0;
  #spent = 0;
  #drops = 0;
  #deadline = 0;
  #closed = false;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  send(task: Task, stale?: Job["stale"]): void {
    const cause = this.#cause;
    const event = task.type === "event" ? task.name : cause?.event;
    this.#queue.push({ task, cause, depth: (cause?.depth ?? 0) + 1, event, stale });
  }

  /**
   * Takes a step now if the worker is quiet, and otherwise as soon as it has heard of the step before, ahead of the
   * replies to that one. That is how two quick actions overlap in Roll20. Resolves when all is quiet.
   */
  act(step: () => void, timerWait: number): Promise<void> {
    this.#deadline = Math.max(this.#deadline, this.#around.clock.now + timerWait);
    if (this.#running) this.#actions.push(step);
    return this.interrupt(this.#running ? () => {} : step);
  }

  /** Takes a step at once, whatever is under way. */
  interrupt(step: () => void): Promise<void> {
    if (this.#closed) return Promise.resolve();
    step();
    this.#around.stepped();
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
    const cause = this.#cause;
    const drops = this.#drops;
    // A roll that was in flight must not start a runaway up again.
    return (step) => drops === this.#drops && this.#because(cause, step);
  }

  close(): void {
    this.#closed = true;
    this.#wake?.();
    this.#around.transport.close();
  }

  #because(cause: Job | undefined, step: () => void): void {
    const before = this.#cause;
    this.#cause = cause;
    try {
      step();
    } finally {
      this.#cause = before;
    }
  }

  async #run(): Promise<void> {
    try {
      // Always awaited, so that this run is on record before it can end.
      await this.#deliver(this.#queue.splice(0, largestBatch));
      while (!this.#closed) {
        if (this.#actions.length > 0) await this.#deliver(this.#takeAction());
        else if (this.#queue.length > 0) await this.#deliver(this.#queue.splice(0, largestBatch));
        else if (this.#hostWork > 0) await new Promise<void>((resolve) => (this.#wake = resolve));
        else if (!this.#around.clock.runNext(this.#deadline)) break;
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
    this.#around.stepped();
    const own = this.#queue;
    this.#queue = earlier;
    return own;
  }

  async #deliver(jobs: Job[]): Promise<void> {
    const { transport, clock, limits, receive, stepped } = this.#around;
    if (jobs.length === 0 && this.batches > 0) return;
    this.batches++;
    const tooDeep = jobs.find(({ depth }) => depth > limits.depth);
    if (tooDeep) {
      this.#dropWork(`was still not quiet after a chain of ${limits.depth} events and callbacks`, tooDeep);
      return;
    }
    const tasks = jobs.map(({ task }) => task);
    const { messages, stopped } = await transport.run({ now: clock.now, tasks, milliseconds: limits.milliseconds });
    if (this.#closed) return;
    let latest = jobs.at(-1);
    for (const message of messages) {
      if (message.type === "call" || message.type === "timer") {
        if (++this.#spent > limits.calls) break;
        latest = jobs[message.task];
      }
      this.#because(jobs[message.task], () => receive(message, jobs[message.task]));
    }
    stepped();
    if (stopped) this.#stopped(stopped, jobs[stopped.task]);
    else if (this.#spent > limits.calls) this.#dropWork(`made ${limits.calls} calls and was still not quiet`, latest);
  }

  #stopped({ task, reason, line }: NonNullable<Report["stopped"]>, job: Job | undefined): void {
    if (task === loading) this.#around.loadFailed();
    this.#dropWork(task === loading ? `${reason} as it loaded` : reason, job, line);
  }

  #dropWork(problem: string, job: Job | undefined, line?: number): void {
    this.#queue = [];
    this.#drops++;
    this.#spent = 0;
    this.#around.ranAway(problem, job, line);
  }
}
