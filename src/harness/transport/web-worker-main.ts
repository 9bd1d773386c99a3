// The page's Web Worker. It is a classic script, because a module worker does not start from a file on disk.
import { type Batch, loading, type Program } from "../protocol.ts";
import { takeOverRealm } from "../runtime/realm.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { WorkerNews } from "./web-worker.ts";

// Kept from before the realm is taken over.
const reply: (news: WorkerNews) => void = self.postMessage.bind(self);
const listen = self.addEventListener.bind(self);
const report = self.reportError.bind(self);
const clone = self.structuredClone.bind(self);
const { port1, port2 } = new MessageChannel();

const nextTurn = (): Promise<unknown> =>
  new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/** A browser tells the line of a syntax error only to an error listener. */
function syntaxErrorLine(_source: string, error: unknown): number | undefined {
  let line: number | undefined;
  const read = (event: ErrorEvent) => {
    event.preventDefault();
    line = event.lineno;
  };
  listen("error", read, { once: true });
  report(error);
  return line;
}

// The runtime only covers these over, and a script could still find them on a prototype.
for (let scope = self; scope; scope = Object.getPrototypeOf(scope)) {
  for (const name of ["fetch", "importScripts", "indexedDB", "caches", "fonts"]) Reflect.deleteProperty(scope, name);
}

let runtime: Runtime | undefined;

listen("unhandledrejection", (event) => {
  event.preventDefault();
  runtime?.state.fail("rejection", event.reason);
});

listen("message", async ({ data: { batch, program } }: MessageEvent<{ batch: Batch; program: Program }>) => {
  if (!runtime) {
    runtime = takeOverRealm(program, { clone, syntaxErrorLine });
    reply(loading);
    runtime.load(batch.now);
    await nextTurn();
  }
  for (const [place, task] of batch.tasks.entries()) {
    reply(place);
    runtime.perform(task, place, batch.now);
    await nextTurn();
  }
  // A browser reports unhandled rejections in a turn of their own.
  await nextTurn();
  reply({ messages: runtime.state.takeMessages() });
});
