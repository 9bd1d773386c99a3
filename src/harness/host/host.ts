// The host's half of Roll20: one worker, its characters and their table. It needs no DOM and no Node.
import type { Attrs, Call, HostOptions, Limits, LogEntry, SheetError } from "../api.ts";
import type { ChatHost, ChatMessage } from "../chat/types.ts";
import { createRoller, seededRandom } from "../dice/roller.ts";
import type { CallMessage, Message, Program, Transport } from "../protocol.ts";
import type { Quirks } from "../quirks.ts";
import { asRowId, createIdMaker } from "../row-id.ts";
import { attributeCalls } from "./attribute-calls.ts";
import { Character } from "./character.ts";
import type { Clock } from "./clock.ts";
import { Holds } from "./holds.ts";
import type { Layout } from "./layout.ts";
import { eventsBehind, type Job, Scheduler } from "./scheduler.ts";
import { Tabletop } from "./tabletop.ts";
import { ViewEffects } from "./view-effects.ts";

/** Whoever watches the game: a test's lists, or the page's panels. */
export interface Observer {
  call(call: Call): void;
  chat(message: ChatMessage, speaker: Character): void;
  /** `stack` is the worker's own stack trace, if there was one. */
  error(error: SheetError, stack?: string): void;
  log(entry: LogEntry): void;
  ask: ChatHost["ask"];
}

export interface HostSetup {
  options: HostOptions & Partial<Pick<Program, "listsListeners">>;
  quirks: Quirks;
  layout: Layout;
  clock: Clock;
  observer: Observer;
  connect(program: Program): Transport;
}

const defaultLimits: Limits = { milliseconds: 4000, calls: 50_000, depth: 2000 };

/** A character opened again with the same seed must not be dealt the ids of the rows that it already has. */
function seedFor({ seed = 1, attrs = {} }: HostOptions): number {
  let hash = seed;
  for (const name of Object.keys(attrs)) {
    for (let place = 0; place < name.length; place++) hash = (Math.imul(hash, 31) + name.charCodeAt(place)) | 0;
  }
  return hash;
}

export class Host {
  readonly characters = new Map<string, Character>();
  /** Each event name given to `on`, with the line of that call. Without `listsListeners`, only those that have run. */
  readonly listeners: { event: string; line: number | undefined }[] = [];
  /** For each call, the line of the handler that it came from. */
  readonly callLines = new WeakMap<Call, number | undefined>();
  readonly effects = new ViewEffects();
  readonly scriptedDice: number[];
  readonly translation: Record<string, string>;
  readonly language: string;
  readonly layout: Layout;
  readonly quirks: Quirks;
  readonly clock: Clock;
  readonly scheduler: Scheduler;
  readonly tabletop: Tabletop;
  readonly newRowId: () => string;
  tokenSelected: boolean;
  readonly heldCalls = new Holds(true);
  readonly heldReplies = new Holds(false);
  readonly #observer: Observer;
  readonly #timers = new Map<number, () => void>();

  constructor({ options, quirks, layout, clock, observer, connect }: HostSetup) {
    this.layout = layout;
    this.quirks = quirks;
    this.clock = clock;
    this.#observer = observer;
    this.translation = options.translation ?? {};
    this.scriptedDice = [...(options.dice ?? [])];
    this.tokenSelected = options.tokenSelected ?? true;
    const seed = seedFor(options);
    const random = seededRandom(seed ^ 0x5bd1e995);
    // A player takes a while between two rows, so these ids never count up from one another.
    this.newRowId = () => asRowId(createIdMaker(random, () => clock.now)());
    const scripts = layout.markup?.scripts ?? [];
    const { language = "en", listsListeners = true } = options;
    this.language = language;
    const program = { scripts, translation: this.translation, language, seed, quirks, listsListeners };
    this.scheduler = new Scheduler({
      transport: connect(program),
      clock,
      limits: { ...defaultLimits, ...options.limits },
      receive: (message, job) => this.#receive(message, job),
      ranAway: (problem, job, line) => this.#ranAway(problem, job, line),
      loadFailed: () => Object.assign(program, { scripts: [] }),
      stepped: () => {
        for (const character of this.characters.values()) character.tellWatchers();
      },
    });
    this.tabletop = new Tabletop({
      ...this,
      macros: options.macros ?? {},
      players: options.players,
      roll: createRoller(seededRandom(options.seed ?? 1), this.scriptedDice),
      ask: observer.ask,
      post: observer.chat,
      isTokenSelected: () => this.tokenSelected,
      after: (delay, run) => this.#after(delay, run, false),
      fail: (error) => this.#fail(error),
    });
  }

  /** @deprecated Use `tabletop`. */
  get table(): Tabletop {
    return this.tabletop;
  }

  addCharacter(attrs: Attrs = {}, id?: string): Character {
    const character = new Character(this, this.characters.size + 1, attrs, id);
    this.characters.set(character.id, character);
    return character;
  }

  close(): void {
    this.#clearTimers();
    this.scheduler.close();
  }

  #after(delay: number, run: () => void, awaited: boolean): () => void {
    return this.clock.after(delay, () => void this.scheduler.interrupt(run), awaited);
  }

  #setTimer(id: number, delay: number, repeats: boolean): void {
    const fire = () => {
      this.#timers.delete(id);
      if (repeats) this.#setTimer(id, delay, repeats);
      this.scheduler.send({ type: "timer", id });
    };
    this.#timers.set(id, this.#after(delay, fire, !repeats));
  }

  #clearTimers(ids: Iterable<number> = this.#timers.keys()): void {
    for (const id of ids) {
      this.#timers.get(id)?.();
      this.#timers.delete(id);
    }
  }

  #fail(error: SheetError, stack?: string): void {
    const place = error.line === undefined ? "" : ` (line ${error.line} of the sheet's HTML)`;
    this.#observer.error({ ...error, message: error.message + place }, stack);
  }

  #ranAway(problem: string, job: Job | undefined, line: number | undefined): void {
    this.#clearTimers();
    const heard = eventsBehind(job).flatMap(
      (event) => this.listeners.find((listener) => listener.event === event) ?? [],
    );
    const during = heard.length > 0 ? `, while handling ${heard.map(({ event }) => event).join(", ")}` : "";
    const message = `Endless loop or cascade: the worker ${problem}${during}`;
    this.#fail({ kind: "runaway", message, line: line ?? heard[0]?.line });
  }

  #receive(message: Message, job: Job | undefined): void {
    if (message.type === "call") this.#takeCall(message, job);
    else if (message.type === "listen") this.listeners.push({ event: message.event, line: message.line });
    else if (message.type === "watch") this.effects.watch(message);
    else if (message.type === "timer") this.#setTimer(message.id, message.delay, message.repeats);
    else if (message.type === "clear-timer") this.#clearTimers([message.id]);
    else if (message.type === "log") this.#observer.log({ level: message.level, text: message.text });
    else if (message.error.kind === "runaway") this.#ranAway(message.error.message, job, message.error.line);
    else this.#fail(message.error, message.stack);
  }

  #takeCall(message: CallMessage, job: Job | undefined): void {
    const { name, args, line } = message;
    const call = { name, args };
    this.callLines.set(call, line);
    this.heldCalls.pass(call, () => {
      try {
        this.#answer(call, message, job);
      } catch (error) {
        // A worker may pass anything at all, and that is the sheet's error, not the host's.
        this.#fail({ kind: "throw", message: `${name} was refused: ${error}`, line });
      }
    });
  }

  #answer(call: Call, { row, line, reply: id, character: active }: CallMessage, job: Job | undefined): void {
    const { name, args } = call;
    const character = this.characters.get(active || "");
    this.#observer.call(call);
    const reply = (data?: unknown): void => {
      if (id !== undefined) this.heldReplies.pass(call, () => this.scheduler.send({ type: "reply", id, data }));
    };
    if (name === "$20" || name === "populateListOptions") {
      this.effects.add(character ? [character] : this.characters.values(), call);
      reply();
    } else if (!character) this.#fail({ kind: "no-character", message: `${name} names no character: ${active}`, line });
    else if (name === "startRoll") this.tabletop.startRoll(character, String(args[0]), line, reply);
    else if (name === "finishRoll") this.tabletop.finishRoll(String(args[0]), Object(args[1]));
    else {
      const { layout, quirks } = this;
      attributeCalls[name]?.({ character, row, layout, quirks, stale: job?.stale, reply }, ...args);
    }
  }
}
