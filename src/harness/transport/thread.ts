import { url as debuggerUrl } from "node:inspector";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { routeEvent } from "../../roll20/names.ts";
import type { SheetError } from "../api.ts";
import { type Batch, loading, type Program, type Report, type Task, type Transport, tooSlow } from "../protocol.ts";
import type { Order, ThreadReport } from "./thread-main.ts";

interface Thread {
  worker: Worker;
  send(order: Order): void;
  /** For each sheet that it holds, the events that have a listener. */
  loaded: Map<number, Set<string>>;
}

// Kept from before a test can fake them.
const { setInterval, clearInterval } = globalThis;

let thread: Thread | undefined;
let lastSheet = 0;
// One batch at a time, so that a thread that dies has one culprit.
let turn: Promise<unknown> = Promise.resolve();

function startThread(): Thread {
  const file = createRequire(import.meta.url).resolve("#lib/harness-thread.js");
  const bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const resourceLimits = { maxOldGenerationSizeMb: 1024 };
  // The test runner's flags and preloads are not for a sheet.
  const worker = new Worker(file, { execArgv: [], env: {}, resourceLimits, workerData: bell });
  function send(order: Order): void {
    worker.postMessage(order);
    Atomics.add(bell, 0, 1);
    Atomics.notify(bell, 0);
  }
  return { worker, send, loaded: new Map() };
}

/** Starts the thread ahead of its first sheet. */
export function warmThread(): void {
  if (thread) return;
  thread = startThread();
  // If it fails to start, the first sheet starts another and reports the cause.
  thread.worker.unref();
  thread.worker.once("error", () => {
    thread = undefined;
  });
}

/** The watchdog under a debugger: a paused worker uses no processor time, and an endless loop does. */
function watchProcessorTime(milliseconds: number, overrun: () => void): () => void {
  const start = process.cpuUsage();
  const timer = setInterval(() => process.cpuUsage(start).user / 1000 > milliseconds && overrun(), 100);
  return () => clearInterval(timer);
}

function exchange(sheet: number, batch: Batch, program: Program): Promise<Report> | Report {
  thread ??= startThread();
  const { worker, send, loaded } = thread;
  const heard = loaded.get(sheet);
  const isUnheard = (task: Task) => task.type === "event" && !heard?.has(routeEvent(task.name).listener);
  if (heard && batch.tasks.every(isUnheard)) return { messages: [] };
  const isNew = !heard;
  const isDebugged = debuggerUrl() !== undefined;
  return new Promise((resolve) => {
    const endWatch =
      isDebugged && watchProcessorTime(batch.milliseconds, () => abandon(tooSlow(batch), "milliseconds"));
    function finish(report: ThreadReport): void {
      if (endWatch) endWatch();
      // Only a batch in flight keeps the process alive.
      worker.off("message", finish).off("error", die).unref();
      if (report.heard) loaded.set(sheet, new Set(report.heard));
      if (report.stopped) loaded.delete(sheet);
      resolve(report);
    }
    function abandon(reason: string, limit?: SheetError["limit"]): void {
      thread = undefined;
      void worker.terminate();
      finish({ messages: [], stopped: { task: isNew ? loading : 0, reason, limit } });
    }
    function die(error: Error): void {
      if (Object(error).code === "ERR_WORKER_OUT_OF_MEMORY") abandon("ran out of memory", "memory");
      else abandon(`crashed (${error})`);
    }
    send({ sheet, batch, program: isNew ? program : undefined, isDebugged });
    worker.on("message", finish).on("error", die).ref();
  });
}

function forget(sheet: number): void {
  turn = turn.then(() => thread?.loaded.delete(sheet) && thread.send({ sheet }));
}

const unclosed = new FinalizationRegistry(forget);

/** Runs a sheet in the thread that all sheets share, where an endless loop can be stopped. */
export function threadTransport(program: Program): Transport {
  const sheet = ++lastSheet;
  const transport: Transport = {
    run(batch) {
      const report = turn.then(() => exchange(sheet, batch, program));
      turn = report.catch(() => {});
      return report;
    },
    close: () => forget(sheet),
  };
  unclosed.register(transport, sheet);
  return transport;
}
