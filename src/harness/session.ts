import type { Call, LogEntry, SheetError, TurnOrderEntry } from "./api.ts";
import { checkOptions, chooseQuirks } from "./arguments.ts";
import type { ChatMessage, Query } from "./chat/types.ts";
import { VirtualClock } from "./host/clock.ts";
import { Host, type HostSetup } from "./host/host.ts";
import type { Layout } from "./host/layout.ts";
import type { Quirks } from "./quirks.ts";

const defaultStart = Date.UTC(2025, 0, 1);
const mostErrorsQuoted = 5;

/** A test's options, and those that only the project's own tools give. `ask` stands in for `answers`. */
export type SessionOptions = HostSetup["options"] & { ask?: ((query: Query) => string | null) | undefined };

const emptyLists = () => ({
  calls: [] as Call[],
  chat: [] as ChatMessage[],
  errors: [] as SheetError[],
  logs: [] as LogEntry[],
  modCommands: [] as string[],
  queries: [] as Query[],
  turnOrder: [] as TurnOrderEntry[],
});

/** One browser in a session. */
export class Viewer {
  readonly session: Session;
  readonly host: Host;
  readonly onClose: (() => void)[] = [];
  #isClosed = false;

  constructor(session: Session, host: Host) {
    this.session = session;
    this.host = host;
  }

  /** Resolves when the workers are quiet. Actions that overlap share their outcome. */
  async act(step: () => void, timerWait?: number): Promise<void> {
    if (this.#isClosed) throw new Error("The sheet is closed.");
    return this.session.act(step, timerWait);
  }

  /** Another browser in the same game. It closes with the first. */
  addViewer(connect: HostSetup["connect"]): Viewer {
    if (this.#isClosed) throw new Error("The sheet is closed.");
    const viewer = new Viewer(this.session, this.host.addViewer(connect));
    this.session.first.onClose.push(() => viewer.close());
    return viewer;
  }

  close(): void {
    this.#isClosed = true;
    this.host.close();
    for (const release of this.onClose.splice(0)) release();
  }
}

/** A game as a test sees it: it keeps lists of what happened, and turns errors into rejected actions. */
export class Session {
  readonly first: Viewer;
  readonly lists: ReturnType<typeof emptyLists>;
  readonly answers: Map<string, string | number | null>;
  readonly #options: SessionOptions;
  #unreported: { message: string; stack: string | undefined }[] = [];
  #verdict: { run: Promise<void>; result: Promise<void> } | undefined;

  /** It takes over the lists of an `earlier` session on the same worker, so that a test may hold on to them. */
  constructor(
    options: SessionOptions,
    layoutFor: (quirks: Quirks) => Layout,
    connect: HostSetup["connect"],
    earlier?: Session,
  ) {
    checkOptions(options);
    this.lists = earlier?.lists ?? emptyLists();
    this.#options = options;
    this.answers = new Map(Object.entries(options.answers ?? {}));
    const quirks = chooseQuirks(options.quirks);
    const { calls, chat, logs, modCommands, turnOrder } = this.lists;
    const host = new Host({
      options,
      quirks,
      connect,
      turnOrder,
      usedIds: earlier?.first.host.game.usedIds,
      layout: layoutFor(quirks),
      clock: new VirtualClock(options.now ?? defaultStart),
      observer: {
        call: (call) => calls.push(call),
        chat: (message) => chat.push(message),
        log: (entry) => logs.push(entry),
        modCommand: (text) => modCommands.push(text),
        error: (error, stack) => this.#record(error, stack),
        ask: (query) => this.#answer(query),
      },
    });
    this.first = new Viewer(this, host);
    earlier?.first.close();
    for (const list of Object.values(this.lists)) list.length = 0;
  }

  act(step: () => void, timerWait = this.#options.timerWait ?? 1000): Promise<void> {
    const run = this.first.host.scheduler.act(step, timerWait);
    if (this.#verdict?.run !== run) this.#verdict = { run, result: run.then(() => this.#throwErrors()) };
    return this.#verdict.result;
  }

  #answer(query: Query): string | null {
    this.lists.queries.push(query);
    if (this.#options.ask) return this.#options.ask(query);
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
