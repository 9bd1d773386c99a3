// A sheet's place in the shared thread: a vm context of its own, with a runtime in it.
import { readFileSync } from "node:fs";
import { type Context, constants, createContext, Script } from "node:vm";
import { rememberLast } from "../../roll20/remember.ts";
import type { Program } from "../protocol.ts";
import type * as Realm from "../runtime/realm.ts";
import type { Runtime } from "../runtime/runtime.ts";

export interface Guest {
  context: Context;
  runtime: Runtime;
  adopt<T>(value: T): T;
  /** How many event names its host knows to be heard. */
  told: number;
}

const realmSource = readFileSync(new URL("harness-realm.js", import.meta.url), "utf8");
const realmScript = new Script(`(() => {${realmSource}\nreturn realm;})()`, { filename: "orbwright-runtime.js" });
const webGlobals = { atob, btoa, crypto, performance, structuredClone, TextDecoder, TextEncoder, URL, URLSearchParams };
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

/** Makes the next guest's realm ahead of time. */
export function prepareRealm(): void {
  spare ??= createRealm();
}

export function admit(program: Program): Guest {
  const { context, realm } = spare ?? createRealm();
  spare = undefined;
  const adopt = <T>(value: T): T => realm.parse(JSON.stringify(value));
  const runAlone = (source: string) => compile(source).runInContext(context, { displayErrors: false });
  const environment = { clone: structuredClone, runAlone, syntaxErrorLine };
  const runtime = realm.takeOverRealm({ ...program, translation: adopt(program.translation) }, environment);
  return { context, runtime, adopt, told: -1 };
}
