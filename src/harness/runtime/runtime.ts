// The worker's half of Roll20. It needs no DOM and no Node, so it runs in a thread, a Web Worker or a test's process.
import type { EventInfo } from "../api.ts";
import { seededRandom } from "../dice/roller.ts";
import { routeEvent } from "../names.ts";
import { type EventDetails, loading, type Program, type Task } from "../protocol.ts";
import { asRowId, createIdMaker } from "../row-id.ts";
import { locateHandler } from "./handler-line.ts";
import { createRequests } from "./requests.ts";
import { type Environment, lineIn, State, scriptName } from "./state.ts";
import { createTime } from "./time.ts";

interface Handler {
  code: unknown;
  /** Its line in the HTML. */
  line(): number | undefined;
}

// biome-ignore lint/security/noGlobalEval: Roll20 runs each script block by a global eval, which scopes its `const`.
const globalEval = eval;

export function createRuntime(program: Program, environment: Environment) {
  const state = new State(environment);
  const requests = createRequests(state);
  const time = createTime(state);
  const random = seededRandom(program.seed);
  const makeId = createIdMaker(seededRandom(~program.seed), time.taskMoment);
  const listeners = new Map<string, Handler[]>();
  const pointerHandlers: Handler[] = [];
  let translated = true;
  let callbackThrew = false;

  function on(names: string, code: unknown): void {
    const locate = locateHandler(code, program);
    for (const event of names.toLowerCase().split(" ")) {
      let found: { line: number | undefined } | undefined;
      const line = (): number | undefined => {
        if (!found) {
          found = { line: locate() };
          state.send({ type: "listen", event, ...found });
        }
        return found.line;
      };
      const handlers = listeners.get(event) ?? [];
      handlers.push({ code, line });
      listeners.set(event, handlers);
      if (program.listsListeners) line();
    }
  }

  function run({ code, line }: Handler, info: object): void {
    state.active = { ...state.active, line: line() };
    state.invoke(code, info);
  }

  function dispatch(name: string, { sourceAttribute, sourceType, ...details }: EventDetails): void {
    const { listener, row } = routeEvent(name);
    const truthy = Object.fromEntries(Object.entries(details).filter(([, value]) => value));
    const info: EventInfo = { sourceAttribute, sourceType, triggerName: name.toLowerCase(), ...truthy };
    state.active = { ...state.active, row };
    for (const handler of listeners.get(listener) ?? []) run(handler, info);
  }

  function $20(selector: string) {
    const restyle = (method: string) => (classes: unknown) => {
      requests.post("$20", [selector, method, classes]);
      return selection;
    };
    const selection = {
      addClass: restyle("addClass"),
      removeClass: restyle("removeClass"),
      toggleClass: restyle("toggleClass"),
      on(event: string, code: unknown): object {
        const line = lineIn(new Error());
        const handler = pointerHandlers.push({ code, line: () => line }) - 1;
        state.send({ type: "watch", selector: String(selector), event: String(event), handler });
        return selection;
      },
    };
    return selection;
  }

  function getTranslationByKey(key: string): string | false {
    const text = translated && Object.hasOwn(program.translation, key) && program.translation[key];
    if (!text) state.log("log", [`Translation Error: the key [${key}] is not in the translation object.`]);
    return text || false;
  }

  const globals = {
    ...requests.globals,
    on,
    $20,
    getTranslationByKey,
    getTranslationLanguage: () => (translated ? program.language : ""),
    getActiveCharacterId: () => state.active.character,
    getActiveRepeatingField: () => state.active.row,
    generateUUID: makeId,
    generateRowID: () => asRowId(makeId()),
    log: (value: unknown) => state.log("log", [value]),
    trigger: (event: { eventname: string; oattr?: string; sourcetype?: string }) =>
      dispatch(event.eventname, { sourceAttribute: event.oattr, sourceType: event.sourcetype }),
    // Promise wrappers get their character back by faking this message of the host's.
    dispatchEvent({ data }: { data?: { type?: string; data: string | false } }): boolean {
      if (data?.type === "setActiveCharacter") state.active = { ...state.active, character: data.data };
      return true;
    },
  };

  function load(now: number): void {
    state.now = now;
    state.task = loading;
    translated = program.quirks.translationsAtLoad;
    const evaluate = (program.scripts.length === 1 && environment.runAlone) || globalEval;
    for (const { source, line } of program.scripts) {
      const code = program.quirks.scriptsShareGlobals ? source : `(function () {${source}\n})()`;
      // Blank lines in front make the engine count lines as the HTML does.
      const placed = `${"\n".repeat(line - 1)}${code}\n//# sourceURL=${scriptName}`;
      state.active = { ...state.active, line };
      try {
        evaluate(placed);
      } catch (error) {
        state.fail("load", error, lineIn(error) ?? environment.syntaxErrorLine?.(placed, error) ?? line);
      }
    }
    translated = true;
  }

  function endTurn(): void {
    if (!callbackThrew) state.active = { ...state.active, character: false };
  }

  /** The caller lets microtasks drain before the next task, and those still see what this one left active. */
  function perform(task: Task, place: number, now: number): void {
    state.now = now;
    state.task = place;
    time.beginTask();
    endTurn();
    if ("character" in task) {
      callbackThrew = false;
      state.active = { ...state.active, character: task.character };
    }
    try {
      if (task.type === "event") dispatch(task.name, task.details);
      else if (task.type === "reply") requests.answer(task.id, task.data);
      else if (task.type === "timer") time.fire(task.id);
      else {
        const handler = pointerHandlers[task.handler];
        if (handler) run(handler, task.details);
      }
    } catch (error) {
      if (task.type === "reply") callbackThrew = true;
      state.fail("throw", error);
    }
  }

  return { state, globals, timeGlobals: time.globals, random, load, perform, endTurn };
}

export type Runtime = ReturnType<typeof createRuntime>;
