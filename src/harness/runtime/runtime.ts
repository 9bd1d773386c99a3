// The worker's half of Roll20. It needs no DOM and no Node, so it runs in a thread, a Web Worker or a test's process.

import { routeEvent } from "../../roll20/names.ts";
import { asRowId, createIdMaker } from "../../roll20/row-id.ts";
import type { EventInfo } from "../api.ts";
import { seededRandom } from "../dice/roller.ts";
import { type EventDetails, loading, nowhere, type Place, type Program, type Task } from "../protocol.ts";
import { locateHandler } from "./handler-place.ts";
import { createRequests } from "./requests.ts";
import { type Environment, placeIn, State, scriptName } from "./state.ts";
import { createTime } from "./time.ts";

interface Handler {
  code: unknown;
  place(): Place;
}

// biome-ignore lint/security/noGlobalEval: Roll20 runs each script block by a global eval, which scopes its `const`.
const globalEval = eval;

export function createRuntime(program: Program, environment: Environment) {
  const state = new State(environment);
  const requests = createRequests(state);
  const time = createTime(state);
  let random = seededRandom(program.seed);
  const makeId = createIdMaker(seededRandom(~program.seed), time.taskMoment);
  const listeners = new Map<string, Handler[]>();
  const pointerHandlers: Handler[] = [];
  let translated = true;
  let callbackThrew = false;

  function on(names: string, code: unknown): void {
    const locate = locateHandler(code, program);
    for (const event of names.toLowerCase().split(" ")) {
      let found: Place | undefined;
      const place = (): Place => {
        if (!found) {
          found = locate();
          state.send({ type: "listen", event, place: found });
        }
        return found;
      };
      const handlers = listeners.get(event) ?? [];
      handlers.push({ code, place });
      listeners.set(event, handlers);
      if (program.listsListeners) place();
    }
  }

  function run({ code, place }: Handler, info: object): void {
    state.active = { ...state.active, place: place(), reason: undefined };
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
        const place = placeIn(new Error()) ?? nowhere;
        const handler = pointerHandlers.push({ code, place: () => place }) - 1;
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

  function orbwrightExplain(doing: string, byAttribute?: Record<string, string>): void {
    state.active = { ...state.active, reason: environment.clone({ doing, byAttribute }) };
  }

  const globals = {
    ...requests.globals,
    ...(program.explains && { orbwrightExplain }),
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
    const isolated = program.scripts.length > 1 && !program.quirks.scriptsShareGlobals;
    const [opening, closing] = isolated ? ["(function () {", "\n})()"] : ["", ""];
    for (const { source, line, column } of program.scripts) {
      // Blanks in front make the engine count lines and columns as the HTML does.
      const front = line > 1 ? opening + "\n".repeat(line - 1) + " ".repeat(column - 1) : opening.padEnd(column - 1);
      const placed = `${front}${source}${closing}\n//# sourceURL=${scriptName}`;
      state.active = { ...state.active, place: { line, column } };
      try {
        evaluate(placed);
      } catch (error) {
        state.fail("load", error, placeIn(error) ?? { line: environment.syntaxErrorLine?.(placed, error) ?? line });
      }
    }
    translated = true;
  }

  function endTurn(): void {
    if (!callbackThrew) state.active = { ...state.active, character: false };
  }

  /** The caller lets microtasks drain before the next task, and those still see what this one left active. */
  function perform(task: Task, index: number, now: number): void {
    state.now = now;
    state.task = index;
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

  /** Keeps the listeners, but takes the translation and seed of another game. */
  function restart(next: Program): void {
    Object.assign(program, next);
    random = seededRandom(program.seed);
    callbackThrew = false;
    endTurn();
  }

  return {
    state,
    listeners,
    globals,
    timeGlobals: time.globals,
    random: () => random(),
    restart,
    load,
    perform,
    endTurn,
  };
}

export type Runtime = ReturnType<typeof createRuntime>;
