import type { Call, HostOptions, LogEntry, SheetError } from "./api.ts";
import type { ChatMessage, Query } from "./chat/types.ts";
import { VirtualClock } from "./host/clock.ts";
import { Host, type HostSetup } from "./host/host.ts";
import type { Layout } from "./host/layout.ts";
import { unknownName } from "./nearest.ts";
import { defaultQuirks, type Quirks } from "./quirks.ts";

const defaultStart = Date.UTC(2025, 0, 1);
const mostErrorsQuoted = 5;

function chooseQuirks(chosen: Partial<Quirks> = {}): Quirks {
  const unknown = Object.keys(chosen).find((name) => !Object.hasOwn(defaultQuirks, name));
  if (unknown) throw unknownName("There is no quirk", unknown, Object.keys(defaultQuirks));
  for (const [name, value] of Object.entries(chosen)) {
    const type = typeof defaultQuirks[name as keyof Quirks];
    if (typeof value !== type) throw new TypeError(`The quirk ${name} must be a ${type}, but it is ${value}.`);
  }
  return { ...defaultQuirks, ...chosen };
}

/** A game as a test sees it: it keeps lists of what happened, and turns errors into rejected actions. */
export class Session {
  readonly host: Host;
  readonly lists = {
    calls: [] as Call[],
    chat: [] as ChatMessage[],
    errors: [] as SheetError[],
    logs: [] as LogEntry[],
    queries: [] as Query[],
  };
  readonly answers: Map<string, string | number | null>;
  readonly onClose: (() => void)[] = [];
  readonly #options: HostOptions;
  #unreported: { message: string; stack: string | undefined }[] = [];
  #verdict: { run: Promise<void>; result: Promise<void> } | undefined;
  #closed = false;

  constructor(options: HostOptions, layoutFor: (quirks: Quirks) => Layout, connect: HostSetup["connect"]) {
    this.#options = options;
    this.answers = new Map(Object.entries(options.answers ?? {}));
    const quirks = chooseQuirks(options.quirks);
    const { calls, chat, logs } = this.lists;
    this.host = new Host({
      options,
      quirks,
      connect,
      layout: layoutFor(quirks),
      clock: new VirtualClock(options.now ?? defaultStart),
      observer: {
        call: (call) => calls.push(call),
        chat: (message) => chat.push(message),
        log: (entry) => logs.push(entry),
        error: (error, stack) => this.#record(error, stack),
        ask: (query) => this.#answer(query),
      },
    });
  }

  /** Resolves when the workers are quiet. Actions that overlap share their outcome. */
  async act(step: () => void, timerWait = this.#options.timerWait ?? 1000): Promise<void> {
    if (this.#closed) throw new Error("The sheet is closed.");
    const run = this.host.scheduler.act(step, timerWait);
    if (this.#verdict?.run !== run) this.#verdict = { run, result: run.then(() => this.#throwErrors()) };
    return this.#verdict.result;
  }

  close(): void {
    this.#closed = true;
    this.host.close();
    for (const release of this.onClose.splice(0)) release();
  }

  #answer(query: Query): string | null {
    this.lists.queries.push(query);
    const answer = this.answers.get(query.prompt);
    if (answer === undefined) return query.initial;
    if (answer === null) return null;
    return query.options.find(({ label }) => label === String(answer))?.value ?? String(answer);
  }

  #record(error: SheetError, stack: string | undefined): void {
    const { strict = true, allowErrors = [] } = this.#options;
    this.lists.errors.push(error);
    const isAllowed = !strict || allowErrors.some((pattern) => error.message.search(pattern) >= 0);
    if (!isAllowed) this.#unreported.push({ message: error.message, stack });
  }

  #throwErrors(): void {
    const errors = this.#unreported;
    if (errors.length === 0) return;
    this.#unreported = [];
    const messages = [...new Set(errors.map(({ message }) => message))];
    const more = messages.length > mostErrorsQuoted ? [`and ${messages.length - mostErrorsQuoted} more`] : [];
    const stack = errors[0]?.stack;
    throw new Error([...messages.slice(0, mostErrorsQuoted), ...more].join("\n"), stack ? { cause: stack } : {});
  }
}
