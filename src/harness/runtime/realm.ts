// Bundled to run inside a realm of its own (a vm context or a Web Worker), which it turns into Roll20's worker.
import type { Program } from "../protocol.ts";
import { createRuntime, type Runtime } from "./runtime.ts";
import type { Environment, State } from "./state.ts";

const blanked = `Worker SharedWorker XMLHttpRequest WebSocket WebTransport EventSource BroadcastChannel importScripts
  postMessage addEventListener removeEventListener indexedDB caches`.split(/\s+/);

const silentConsoleMethods = "assert clear count countReset groupEnd time timeEnd timeLog".split(" ");
const printingConsoleMethods = "log info debug dir table trace group groupCollapsed warn error".split(" ");

function createConsole(state: State): object {
  const print = (name: string) => (name === "warn" || name === "error" ? name : "log");
  return Object.fromEntries([
    ...silentConsoleMethods.map((name) => [name, () => {}]),
    ...printingConsoleMethods.map((name) => [name, (...values: unknown[]) => state.log(print(name), values)]),
  ]);
}

class PlainEvent {
  constructor(type: string, init?: object) {
    Object.assign(this, init, { type });
  }
}

function define(name: string, value: unknown): unknown {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true, enumerable: true });
  return value;
}

/** Runs in the realm, so that what a sheet is handed passes its own `instanceof`. */
export const parse = JSON.parse;

export function takeOverRealm(program: Program, environment: Environment): Runtime {
  const runtime = createRuntime(program, environment);
  const { state } = runtime;
  const globals = {
    ...Object.fromEntries(blanked.map((name) => [name, undefined])),
    ...runtime.globals,
    ...runtime.timeGlobals,
    self: globalThis,
    window: globalThis,
    console: createConsole(state),
    Event: PlainEvent,
    CustomEvent: PlainEvent,
    MessageEvent: PlainEvent,
    queueMicrotask: (callback: () => void) => void Promise.resolve().then(callback),
    fetch: () => Promise.reject(new TypeError("Failed to fetch: the harness gives a worker no network")),
  };
  for (const [name, value] of Object.entries(globals)) define(name, value);
  // Loaded on first use: most sheets never pay for it, and it must find the virtual clock in place.
  Object.defineProperty(globalThis, "_", {
    configurable: true,
    get: () => define("_", require("underscore")),
    set: (value) => define("_", value),
  });
  Math.random = runtime.random;
  // Deep enough to reach the sheet's own frame from inside Underscore.
  Error.stackTraceLimit = 30;
  return runtime;
}
