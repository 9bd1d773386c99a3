// The host's half of Roll20: one worker, its characters and what they share. It needs no DOM and no Node.

import { defaultSettings } from "../../roll20/manifest.ts";
import { asRowId, createIdMaker } from "../../roll20/row-id.ts";
import type {
  Attrs,
  Call,
  CompendiumPage,
  HostOptions,
  Limits,
  LogEntry,
  SheetError,
  TurnOrderEntry,
  Value,
} from "../api.ts";
import type { ChatHost, ChatMessage } from "../chat/types.ts";
import { checkPage } from "../compendium/page.ts";
import { lookUp, search } from "../compendium/search.ts";
import { createRoller, seededRandom } from "../dice/roller.ts";
import type { CallMessage, Message, Place, Program, Transport } from "../protocol.ts";
import type { Quirks } from "../quirks.ts";
import { attributeCalls } from "./attribute-calls.ts";
import { Character } from "./character.ts";
import type { Clock } from "./clock.ts";
import { Holds } from "./holds.ts";
import type { Layout } from "./layout.ts";
import { eventsBehind, type Job, type Overrun, Scheduler } from "./scheduler.ts";
import { Tabletop } from "./tabletop.ts";
import { ViewEffects } from "./view-effects.ts";

/** Whoever watches the game: a test's lists, or the page's panels. While it is told, `scheduler.cause` says why. */
export interface Observer {
  call(call: Call): void;
  chat(message: ChatMessage, speaker: Character): void;
  /** `stack` is the worker's own stack trace, if there was one. */
  error(error: SheetError, stack?: string): void;
  log(entry: LogEntry): void;
  /** An attribute reads differently. `value` is undefined when its row was removed. */
  changed?(character: Character, name: string, previous: Value | undefined, value: Value | undefined): void;
  ask: ChatHost["ask"];
}

export interface HostSetup {
  options: HostOptions & Partial<Pick<Program, "listsListeners">>;
  quirks: Quirks;
  layout: Layout;
  clock: Clock;
  observer: Observer;
  connect(program: Program): Transport;
  /** That of an earlier host, to carry on with. */
  turnOrder?: TurnOrderEntry[] | undefined;
  /** How many character ids earlier hosts of the same worker have used. */
  usedIds?: number | undefined;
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
  /** Each event name given to `on`, with the place of that call. Without `listsListeners`, only those that have run. */
  readonly listeners: (Place & { event: string })[] = [];
  /** For each call, the place of the handler that it came from. */
  readonly callPlaces = new WeakMap<Call, Place>();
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
  /** Whose token is selected: a character's, that of whoever speaks, or nobody's. */
  selected: Character | "speaker" | undefined;
  /** Without one, a worker that asks for pages gets no answer. */
  compendium: CompendiumPage[] | undefined;
  /** How many character ids are taken. */
  usedIds: number;
  readonly heldCalls = new Holds(true);
  readonly heldReplies = new Holds(false);
  readonly observer: Observer;
  readonly #settings: Attrs;
  readonly #timers = new Map<number, () => void>();

  constructor({ options, quirks, layout, clock, observer, connect, turnOrder = [], usedIds = 0 }: HostSetup) {
    this.layout = layout;
    this.quirks = quirks;
    this.clock = clock;
    this.observer = observer;
    this.translation = options.translation ?? {};
    this.scriptedDice = [...(options.dice ?? [])];
    this.selected = options.tokenSelected === false ? undefined : "speaker";
    this.compendium = options.compendium?.map(checkPage);
    this.usedIds = usedIds;
    this.#settings = defaultSettings(options.manifest);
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
      ranAway: (overrun, job) => this.#ranAway(overrun, job),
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
      turnOrder,
      selected: (speaker) => (this.selected === "speaker" ? speaker : this.selected),
      after: (delay, run) => this.#after(delay, run, false),
      fail: (error) => this.#fail(error),
    });
  }

  /** A character that has nothing stored but a name is new, and takes the sheet's default settings. */
  addCharacter(attrs: Attrs = {}, id = `-Character${String(++this.usedIds).padStart(10, "0")}`): Character {
    const character = new Character(this, id, `Character ${this.characters.size + 1}`, attrs);
    this.characters.set(id, character);
    if (Object.keys(attrs).every((name) => name === "character_name")) {
      const settings = Object.entries(this.#settings).filter(([name]) => !Object.hasOwn(attrs, name));
      if (this.quirks.settingsFireEvents) character.write(settings, "api");
      else character.restore({ ...Object.fromEntries(settings), ...attrs });
    }
    return character;
  }

  close(): void {
    this.#clearTimers();
    this.scheduler.close();
  }

  #after(delay: number, run: () => void, awaited: boolean): () => void {
    const { scheduler } = this;
    const { cause } = scheduler;
    return this.clock.after(delay, () => void scheduler.interrupt(() => scheduler.because(cause, run)), awaited);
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
    this.observer.error({ ...error, message: error.message + place }, stack);
  }

  #ranAway({ problem, limit, place }: Overrun, job: Job | undefined): void {
    this.#clearTimers();
    const heard = eventsBehind(job).flatMap(
      (event) => this.listeners.find((listener) => listener.event === event) ?? [],
    );
    const during = heard.length > 0 ? `, while handling ${heard.map(({ event }) => event).join(", ")}` : "";
    const message = `Endless loop or cascade: the worker ${problem}${during}`;
    const known = place?.line === undefined ? heard[0] : place;
    this.#fail({ kind: "runaway", limit, message, line: known?.line, column: known?.column });
  }

  #receive(message: Message, job: Job | undefined): void {
    if (message.type === "call") this.#takeCall(message, job);
    else if (message.type === "listen") this.listeners.push({ event: message.event, ...message.place });
    else if (message.type === "watch") this.effects.watch(message);
    else if (message.type === "timer") this.#setTimer(message.id, message.delay, message.repeats);
    else if (message.type === "clear-timer") this.#clearTimers([message.id]);
    else if (message.type === "log") {
      this.scheduler.because(message.place, () => this.observer.log({ level: message.level, text: message.text }));
    } else if (message.error.kind === "runaway") {
      this.#ranAway({ problem: message.error.message, limit: message.error.limit, place: message.error }, job);
    } else this.#fail(message.error, message.stack);
  }

  #takeCall(message: CallMessage, job: Job | undefined): void {
    const { name, args, place } = message;
    const call = { name, args };
    this.callPlaces.set(call, place);
    this.heldCalls.pass(call, () => {
      try {
        this.scheduler.because(place, () => this.#answer(call, message, job));
      } catch (error) {
        // A worker may pass anything at all, and that is the sheet's error, not the host's.
        this.#fail({ kind: "throw", message: `${name} was refused: ${error}`, ...place });
      }
    });
  }

  #answer(call: Call, { row, place, reply: id, character: active }: CallMessage, job: Job | undefined): void {
    const { name, args } = call;
    const { layout, quirks, compendium } = this;
    const character = this.characters.get(active || "");
    this.observer.call(call);
    const reply = (data?: unknown): void => {
      if (id !== undefined) this.heldReplies.pass(call, () => this.scheduler.send({ type: "reply", id, data }));
    };
    if (name === "$20" || name === "populateListOptions") {
      this.effects.add(character ? [character] : this.characters.values(), call);
      reply();
    } else if (!character) {
      this.#fail({ kind: "no-character", message: `${name} names no character: ${active}`, ...place });
    } else if (name === "startRoll") this.tabletop.startRoll(character, String(args[0]), reply);
    else if (name === "finishRoll") this.tabletop.finishRoll(String(args[0]), Object(args[1]));
    else if (name === "getCompendiumPage" && compendium) reply(lookUp(compendium, args[0]));
    else if (name === "getCompendiumQuery" && compendium) reply(search(compendium, args[0]));
    else attributeCalls[name]?.({ character, row, layout, quirks, stale: job?.stale, reply }, ...args);
  }
}
