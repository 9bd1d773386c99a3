// The thread that every open sheet shares.
import { promiseHooks } from "node:v8";
import { createContext, Script } from "node:vm";
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { type Batch, type Program, type Report, tooSlow } from "../protocol.ts";
import { admit, type Guest, prepareRealm } from "./thread-guest.ts";

/** Without a batch, it closes the sheet. */
export interface Order {
  sheet: number;
  batch?: Batch;
  program?: Program | undefined;
  /** A worker may then be paused for as long as its author likes, so the clock must not stop it. */
  isDebugged?: boolean;
}

export interface ThreadReport extends Report {
  /** Every event that has a listener, if there are more than at the last report. */
  heard?: string[] | undefined;
}

/** A batch that is under way. */
interface Work {
  sheet: number;
  guest: Guest;
  batch: Batch;
  timeout: number | undefined;
  steps: Iterator<() => void, undefined>;
}

const port = parentPort as MessagePort;
/** Counts the orders that were sent, so that one can be waited for outside the event loop. */
const bell: Int32Array = workerData;
const drainMicrotasks = new Script("");
const guardedWork = new Script("work()");
const guard = createContext({});
const guests = new Map<number, Guest>();
let work: Work | undefined;
let waiting: Order | undefined;
let hasUsedPromises = false;

function* stepsOf({ runtime, adopt }: Guest, { tasks, now }: Batch, isNew: boolean): Generator<() => void, undefined> {
  if (isNew) yield () => runtime.load(now);
  for (const [index, task] of adopt(tasks).entries()) yield () => runtime.perform(task, index, now);
}

function begin({ sheet, batch, program, isDebugged }: Order): void {
  if (!batch) {
    guests.delete(sheet);
    // The thread is idle between two tests, which is the time to make the next one's realm.
    prepareRealm();
    return;
  }
  const guest = program ? admit(program) : guests.get(sheet);
  if (!guest) throw new Error(`Sheet ${sheet} was never loaded.`);
  guests.set(sheet, guest);
  hasUsedPromises = false;
  const steps = stepsOf(guest, batch, program !== undefined);
  work = { sheet, guest, batch, steps, timeout: isDebugged ? undefined : batch.milliseconds };
}

function report(news: ThreadReport): void {
  work = undefined;
  port.postMessage(news);
}

function reportStop({ sheet }: Work, news: Report): void {
  guests.delete(sheet);
  report(news);
}

function finish(done: Work): void {
  const { guest } = done;
  const { state, listeners } = guest.runtime;
  const heard = listeners.size > guest.told ? [...listeners.keys()] : undefined;
  guest.told = listeners.size;
  try {
    report({ messages: state.takeMessages(), heard });
  } catch (error) {
    reportStop(done, { messages: [], stopped: { task: 0, reason: `broke its runtime (${error})` } });
  }
}

function stop(failed: Work, error: unknown): void {
  const { state } = failed.guest.runtime;
  const timedOut = Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
  const why = timedOut
    ? ({ reason: tooSlow(failed.batch), limit: "milliseconds" } as const)
    : { reason: `broke its runtime (${error})` };
  const stopped = { ...state.position, ...why };
  const messages = state.takeMessages().filter(({ task, type }) => task < stopped.task || type === "listen");
  reportStop(failed, { messages, stopped });
}

function nextOrder(deadline: number): Order | undefined {
  for (;;) {
    const rung = Atomics.load(bell, 0);
    const order = receiveMessageOnPort(port)?.message;
    if (order || Atomics.wait(bell, 0, rung, deadline - performance.now()) === "timed-out") return order;
  }
}

/**
 * The time limit is for each task, but setting it starts a thread, which costs more than most batches do. So tasks and
 * batches that follow one another share one limit, until this much of it is gone.
 */
const sharedPart = 0.02;

/** Returns whether the work is done but for its rejected promises, which Node tells of only in the event loop. */
function workWithin(timeout: number | undefined): boolean {
  const end = performance.now() + (timeout ?? 0) * sharedPart;
  do {
    const { guest, steps } = work as Work;
    const step = steps.next().value;
    if (step) {
      step();
      drainMicrotasks.runInContext(guest.context);
    } else if (hasUsedPromises) return true;
    else {
      finish(work as Work);
      waiting = nextOrder(end);
      // A new realm is made outside the limit, which is the sheet's own.
      if (waiting?.batch && !waiting.program) takeWaiting();
    }
  } while (work && work.timeout === timeout && performance.now() < end);
  return false;
}

function takeWaiting(): void {
  const order = waiting;
  waiting = undefined;
  if (order) begin(order);
}

function serve(order: Order): void {
  begin(order);
  while (work) {
    const { timeout } = work;
    guard.work = () => workWithin(timeout);
    try {
      if (guardedWork.runInContext(guard, { timeout })) return void setImmediate(finish, work);
    } catch (error) {
      if (work) stop(work, error);
    }
    takeWaiting();
  }
}

promiseHooks.onSettled(() => {
  hasUsedPromises = true;
});

process.on("unhandledRejection", (error) => work?.guest.runtime.state.fail("rejection", error));

port.on("message", serve);
