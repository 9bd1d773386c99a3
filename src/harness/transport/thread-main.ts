// The thread that every open sheet shares. Each sheet has a vm context of its own.
import { readFileSync } from "node:fs";
import { type Context, constants, createContext, Script } from "node:vm";
import { parentPort } from "node:worker_threads";
import { rememberLast } from "../../roll20/remember.ts";
import { type Batch, type Program, type Report, tooSlow } from "../protocol.ts";
import type * as Realm from "../runtime/realm.ts";
import type { Runtime } from "../runtime/runtime.ts";

/** Without a batch, it closes the sheet. */
export interface Order {
  sheet: number;
  batch?: Batch;
  program?: Program | undefined;
  /** A worker may then be paused for as long as its author likes, so the clock must not stop it. */
  isDebugged?: boolean;
}

interface Guest {
  context: Context;
  runtime: Runtime;
  adopt<T>(value: T): T;
}

const realmSource = readFileSync(new URL("harness-realm.js", import.meta.url), "utf8");
const realmScript = new Script(`(() => {${realmSource}\nreturn realm;})()`, { filename: "orbwright-runtime.js" });
const drainMicrotasks = new Script("");
const guardedWork = new Script("work()");
const guard = createContext({});
const guests = new Map<number, Guest>();
const webGlobals = { atob, btoa, crypto, performance, structuredClone, TextDecoder, TextEncoder, URL, URLSearchParams };
let current: Guest | undefined;
let spare: ReturnType<typeof createRealm> | undefined;

const compile = rememberLast(4, (source) => new Script(source));

function syntaxErrorLine(source: string): number | undefined {
  try {
    return void new Script(source);
  } catch (error) {
    return Number(/^.*:(\d+)/.exec(String((error as Error).stack))?.[1]) || undefined;
  }
}

function createRealm(): { context: Context; realm: typeof Realm } {
  // With a microtask queue of its own, a context's promises run inside the time limit too.
  const context = createContext(constants.DONT_CONTEXTIFY, { microtaskMode: "afterEvaluate" });
  Object.assign(context, webGlobals);
  return { context, realm: realmScript.runInContext(context) };
}

function admit(program: Program): Guest {
  const { context, realm } = spare ?? createRealm();
  spare = undefined;
  const adopt = <T>(value: T): T => realm.parse(JSON.stringify(value));
  const runAlone = (source: string) => compile(source).runInContext(context, { displayErrors: false });
  const environment = { clone: structuredClone, runAlone, syntaxErrorLine };
  const runtime = realm.takeOverRealm({ ...program, translation: adopt(program.translation) }, environment);
  return { context, runtime, adopt };
}

/** The time limit is for each task, but setting it is slow, so tasks share one until this much of it is gone. */
const sharedPart = 0.02;

function runGuarded(steps: (() => void)[], { context }: Guest, timeout: number | undefined): void {
  let next = 0;
  guard.work = () => {
    const end = performance.now() + (timeout ?? Number.POSITIVE_INFINITY) * sharedPart;
    do {
      steps[next++]?.();
      drainMicrotasks.runInContext(context);
    } while (next < steps.length && performance.now() < end);
  };
  while (next < steps.length) guardedWork.runInContext(guard, { timeout });
}

async function serve({ sheet, program, isDebugged }: Order, batch: Batch): Promise<Report> {
  const guest = program ? admit(program) : guests.get(sheet);
  if (!guest) throw new Error(`Sheet ${sheet} was never loaded.`);
  guests.set(sheet, guest);
  current = guest;
  const { runtime } = guest;
  const tasks = guest.adopt(batch.tasks).map((task, index) => () => runtime.perform(task, index, batch.now));
  try {
    const steps = program ? [() => runtime.load(batch.now), ...tasks] : tasks;
    runGuarded(steps, guest, isDebugged ? undefined : batch.milliseconds);
  } catch (error) {
    guests.delete(sheet);
    const timedOut = Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    const why = timedOut
      ? ({ reason: tooSlow(batch), limit: "milliseconds" } as const)
      : { reason: `broke its runtime (${error})` };
    const stopped = { ...runtime.state.position, ...why };
    return {
      messages: runtime.state.takeMessages().filter(({ task, type }) => task < stopped.task || type === "listen"),
      stopped,
    };
  }
  // Node reports unhandled rejections once this turn is over.
  await new Promise(setImmediate);
  return { messages: runtime.state.takeMessages() };
}

process.on("unhandledRejection", (error) => current?.runtime.state.fail("rejection", error));

parentPort?.on("message", (order: Order) => {
  const { sheet, batch } = order;
  if (!batch) {
    guests.delete(sheet);
    // The thread is idle between two tests, which is the time to make the next one's realm.
    spare ??= createRealm();
    return;
  }
  serve(order, batch)
    .then((report) => parentPort?.postMessage(report))
    .catch((error) => {
      guests.delete(sheet);
      parentPort?.postMessage({ messages: [], stopped: { task: 0, reason: `broke its runtime (${error})` } });
    });
});
