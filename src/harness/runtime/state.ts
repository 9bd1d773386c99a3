import type { ErrorKind, LogEntry } from "../api.ts";
import { loading, type Message, nowhere, type Place, type Position, type Reason, type Report } from "../protocol.ts";

/** What the place where a runtime lives must supply. */
export interface Environment {
  clone<T>(value: T): T;
  /** Runs a sheet's only script, quicker than `eval` would. With no second script, nothing can tell the two apart. */
  runAlone?(source: string): void;
  /** A syntax error in evaluated text carries no stack frame of its own. */
  syntaxErrorLine?(source: string, error: unknown): number | undefined;
}

/** Whose attributes a call means, and the `on` call that the work descends from. */
export interface Context {
  character: string | false;
  row: string | false;
  place: Place;
  reason?: Reason | undefined;
}

/** The file name that a sheet's scripts have in stack traces. */
export const scriptName = "orbwright-sheet.html";

const mostMessages = 100_000;
const flood = `made ${mostMessages} calls without returning`;
const mostLogs = 1000;

const stackOf = (error: unknown): string | undefined =>
  "stack" in Object(error) ? String(Object(error).stack) : undefined;

const sheetFrame = new RegExp(`${scriptName}:(\\d+)(?::(\\d+))?`);

/** The innermost frame of the sheet's own in an error's stack. */
export function placeIn(error: unknown): Place | undefined {
  const [, line, column] = sheetFrame.exec(stackOf(error) ?? "") ?? [];
  return line ? { line: Number(line), column: Number(column) || undefined } : undefined;
}

export function describe(value: unknown): string {
  try {
    if (stackOf(value) || typeof value !== "object") return String(value);
    return JSON.stringify(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/** What the parts of one runtime share. */
export class State {
  active: Context = { character: false, row: false, place: nowhere };
  now = 0;
  task = loading;
  readonly environment: Environment;
  #messages: Report["messages"] = [];
  #logs = 0;

  constructor(environment: Environment) {
    this.environment = environment;
  }

  get position(): Position {
    return { task: this.task, place: this.active.place };
  }

  send(message: Message): void {
    // A loop that calls without end would run out of memory before it ran out of time.
    if (this.#messages.length >= mostMessages) {
      throw new RangeError(flood);
    }
    this.#messages.push({ ...message, task: this.task });
  }

  takeMessages(): Report["messages"] {
    this.#logs = 0;
    return this.#messages.splice(0);
  }

  log(level: LogEntry["level"], values: unknown[]): void {
    if (this.#logs++ >= mostLogs) return;
    this.send({ type: "log", level, text: values.map(describe).join(" "), place: this.active.place });
  }

  fail(kind: ErrorKind, error: unknown, place = placeIn(error) ?? this.active.place): void {
    const isFlooded = this.#messages.length >= mostMessages;
    if (isFlooded) this.#messages = this.#messages.filter(({ type }) => type === "listen");
    const what = isFlooded
      ? ({ kind: "runaway", limit: "calls", message: flood } as const)
      : { kind, message: describe(error) };
    this.send({ type: "error", error: { ...what, ...place }, stack: stackOf(error) });
  }

  /** Runs the sheet's own code. What it throws is left to the task; a promise that it returns is watched. */
  invoke(code: unknown, ...args: unknown[]): void {
    if (typeof code !== "function") throw new TypeError(`The handler or callback is ${describe(code)}, not a function`);
    const { place } = this.active;
    const result: unknown = code(...args);
    if (result instanceof Promise) result.catch((error) => this.fail("rejection", error, placeIn(error) ?? place));
  }
}
