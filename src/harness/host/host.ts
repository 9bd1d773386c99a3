// The host's half of Roll20, as one browser has it: a worker, and its view of a game. It needs no DOM and no Node.

import type { Attrs, Call, CompendiumPage, LogEntry, SheetError } from "../api.ts";
import type { ChatHost, ChatMessage } from "../chat/types.ts";
import { checkPage } from "../compendium/page.ts";
import { lookUp, search } from "../compendium/search.ts";
import type { CallMessage, Message, Place, Program, Task, Transport } from "../protocol.ts";
import type { Quirks } from "../quirks.ts";
import { attributeCalls } from "./attribute-calls.ts";
import { type ChangeObserver, Character, type JournalEntry } from "./character.ts";
import type { Clock } from "./clock.ts";
import { Game, type GameSetup } from "./game.ts";
import { Holds } from "./holds.ts";
import type { Layout } from "./layout.ts";
import { eventsBehind, type Job, type Overrun, type Scheduler, type Worker } from "./scheduler.ts";
import { Tabletop } from "./tabletop.ts";
import { ViewEffects } from "./view-effects.ts";

/** Whoever watches the game: a test's lists, or the page's panels. While it is told, `scheduler.cause` says why. */
export interface Observer extends ChangeObserver {
  call(call: Call): void;
  chat(message: ChatMessage, speaker: Character): void;
  /** `stack` is the worker's own stack trace, if there was one. */
  error(error: SheetError, stack?: string): void;
  log(entry: LogEntry): void;
  ask: ChatHost["ask"];
  modCommand?: ChatHost["modCommand"];
}

export interface HostSetup extends GameSetup {
  options: GameSetup["options"] & Partial<Pick<Program, "listsListeners" | "explains">>;
  quirks: Quirks;
  layout: Layout;
  observer: Observer;
  connect(program: Program): Transport;
  /** Words the place at the end of an error's message. */
  describePlace?(place: Place): string;
}

const lineOfHtml = ({ line }: Place): string => `line ${line} of the sheet's HTML`;

export class Host {
  readonly characters = new Map<string, Character>();
  /** Each event name given to `on`, with the place of that call. Without `listsListeners`, only those that have run. */
  readonly listeners: (Place & { event: string })[] = [];
  /** For each call, the place of the handler that it came from. */
  readonly callPlaces = new WeakMap<Call, Place>();
  readonly effects = new ViewEffects();
  readonly heldCalls = new Holds(true);
  readonly heldReplies = new Holds(false);
  readonly game: Game;
  readonly translation: Record<string, string>;
  readonly language: string;
  readonly layout: Layout;
  readonly quirks: Quirks;
  readonly clock: Clock;
  readonly scheduler: Scheduler;
  readonly tabletop: Tabletop;
  readonly observer: Observer;
  /** Whose token is selected: a character's, that of whoever speaks, or nobody's. */
  selected: Character | "speaker" | undefined;
  /** Without one, a worker that asks for pages gets no answer. */
  compendium: CompendiumPage[] | undefined;
  readonly #setup: HostSetup;
  readonly #worker: Worker;
  /** Every open browser of this game. */
  readonly #viewers: Set<Host>;
  readonly #timers = new Map<number, () => void>();

  /** It starts a game, or joins that of `other`. */
  constructor(setup: HostSetup, other?: Host) {
    const { options, quirks, layout, clock, observer, connect } = setup;
    const { translation = {}, language = "en", listsListeners = true, explains = false } = options;
    const game = other?.game ?? new Game(setup);
    this.#setup = setup;
    this.game = game;
    this.scheduler = game.scheduler;
    this.layout = layout;
    this.quirks = quirks;
    this.clock = clock;
    this.observer = observer;
    this.translation = translation;
    this.language = language;
    this.selected = options.tokenSelected === false ? undefined : "speaker";
    this.compendium = options.compendium?.map(checkPage);
    const scripts = layout.markup?.scripts ?? [];
    const program = { scripts, translation, language, seed: game.newSeed(), quirks, listsListeners, explains };
    this.#worker = {
      transport: connect(program),
      receive: (message, job) => this.#receive(message, job),
      ranAway: (overrun, job) => this.#ranAway(overrun, job),
      loadFailed: () => Object.assign(program, { scripts: [] }),
      stepped: () => {
        game.turnOrder.followNames(this.characters);
        for (const { screen } of this.characters.values()) screen.tellWatchers();
      },
    };
    this.scheduler.add(this.#worker);
    this.tabletop = new Tabletop({
      ...this,
      macros: options.macros ?? {},
      players: options.players,
      standInTables: options.standInTables,
      roll: game.roll,
      turnOrder: game.turnOrder,
      newRollId: () => game.newRollId(),
      ask: observer.ask,
      post: observer.chat,
      modCommand: observer.modCommand,
      warn: (text) => observer.log({ level: "warn", text }),
      selected: (speaker) => (this.selected === "speaker" ? speaker : this.selected),
      after: (delay, run) => this.#after(delay, run, false),
      fail: (error) => this.#fail(error),
    });
    this.#viewers = (other ? other.#viewers : new Set<Host>()).add(this);
    for (const entry of game.journal.values()) this.#admit(entry);
  }

  /** Another browser in the same game, with a worker of its own. */
  addViewer(connect: HostSetup["connect"]): Host {
    return new Host({ ...this.#setup, connect }, this);
  }

  /** A character that has nothing stored but a name is new, and takes the sheet's default settings. */
  addCharacter(attrs: Attrs = {}, id?: string): Character {
    const entry = this.game.addEntry(id);
    const character = this.#admit(entry);
    for (const viewer of this.#viewers) if (viewer !== this) viewer.#admit(entry);
    const isNew = Object.keys(attrs).every((name) => name === "character_name");
    const settings = Object.entries(isNew ? this.game.settings : {}).filter(([name]) => !Object.hasOwn(attrs, name));
    const { settingsFireEvents } = this.quirks;
    character.restore(settingsFireEvents ? attrs : { ...Object.fromEntries(settings), ...attrs });
    if (settingsFireEvents) character.write(settings, "api");
    return character;
  }

  removeCharacter(id: string): void {
    this.game.journal.delete(id);
    this.game.turnOrder.remove(id);
    for (const { characters } of this.#viewers) characters.delete(id);
  }

  /** Queues a task for this browser's worker. */
  send(task: Task, stale?: Job["stale"]): void {
    this.scheduler.send(this.#worker, task, stale);
  }

  /** Closes this browser. Whatever its worker had under way is lost. */
  close(): void {
    this.#clearTimers();
    this.#viewers.delete(this);
    for (const character of this.characters.values()) character.leave();
    this.scheduler.remove(this.#worker);
  }

  #admit(entry: JournalEntry): Character {
    const character = new Character(this, entry);
    this.characters.set(entry.id, character);
    return character;
  }

  #after(delay: number, run: () => void, awaited: boolean): () => void {
    const { scheduler } = this;
    const { cause } = scheduler;
    const fire = () => this.#viewers.has(this) && scheduler.interrupt(() => scheduler.because(cause, run));
    return this.clock.after(delay, fire, awaited);
  }

  #setTimer(id: number, delay: number, repeats: boolean): void {
    const fire = () => {
      this.#timers.delete(id);
      if (repeats) this.#setTimer(id, delay, repeats);
      this.send({ type: "timer", id });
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
    const { describePlace = lineOfHtml } = this.#setup;
    const place = error.line === undefined ? "" : ` (${describePlace(error)})`;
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
    const { name, args, place, reason } = message;
    const call = { name, args };
    this.callPlaces.set(call, place);
    this.heldCalls.pass(call, () => {
      try {
        this.scheduler.because({ ...place, reason }, () => this.#answer(call, message, job));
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
      if (id !== undefined) this.heldReplies.pass(call, () => this.send({ type: "reply", id, data }));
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
