// Plays the saved's characters on one sheet, and keeps the game, the frame and storage in step.
import type { Character } from "../harness/host/character.ts";
import { realClock } from "../harness/host/clock.ts";
import { Host as Game, type Observer } from "../harness/host/host.ts";
import { layoutOfMarkup } from "../harness/host/layout.ts";
import { readMarkup } from "../harness/markup/index.ts";
import { defaultQuirks as quirks } from "../harness/quirks.ts";
import { webWorkerTransport } from "../harness/transport/web-worker.ts";
import type { PlayedSheet } from "./data.ts";
import type { SavedCharacters } from "./saved-characters.ts";
import type { Stage } from "./stage.ts";
import { isSame } from "./vault.ts";

interface Surroundings {
  saved: SavedCharacters;
  stage: Stage;
  observer: Observer;
  workerSource: string;
  onAction(description: string): void;
  onBusy(isBusy: boolean): void;
  onSaved(): void;
}

// A cascade writes many times, and one save covers it.
const saveDelay = 40;

export class Player {
  readonly game: Game;
  readonly #around: Surroundings;
  readonly #sheet: PlayedSheet;
  readonly #loaded: Promise<unknown>;
  readonly #unsaved = new Set<Character>();
  #character: Character;
  #unfinished = 0;

  constructor(sheet: PlayedSheet, id: string, around: Surroundings) {
    this.#around = around;
    this.#sheet = sheet;
    this.game = new Game({
      options: { translation: sheet.translation, seed: Math.floor(Math.random() * 2 ** 32) },
      quirks,
      layout: layoutOfMarkup(readMarkup(sheet.html), quirks),
      clock: realClock,
      observer: around.observer,
      connect: (program) => webWorkerTransport(program, around.workerSource),
    });
    for (const other of around.saved.ids) this.#characterFor(other);
    this.#character = this.#characterFor(id);
    // Some sheets register their listeners in a timer with no delay, which must run before the first event.
    this.#loaded = this.game.scheduler.interrupt(() => {}).then(() => new Promise((done) => setTimeout(done)));
  }

  get character(): Character {
    return this.#character;
  }

  open(id: string, keepScroll = false): void {
    const character = this.#characterFor(id);
    this.#character = character;
    const onAction = (description: string) => {
      this.#around.onAction(description);
      // By the next microtask the view has taken its step, and there is work to wait for.
      this.#busyUntil(Promise.resolve().then(() => this.game.scheduler.interrupt(() => {})));
    };
    this.#around.stage.show({ game: this.game, character, legacy: this.#sheet.legacy ?? false, onAction }, keepScroll);
    this.#busyUntil(this.#loaded.then(() => this.act(`open ${character.name}`, () => character.open())));
  }

  act(description: string, step: () => void): void {
    this.#around.onAction(description);
    this.#busyUntil(this.game.scheduler.interrupt(step));
  }

  /** Saves this tab's changes to a character, and takes in those of other tabs. */
  sync(id: string): void {
    const character = this.#characterFor(id);
    const mine = character.attrs();
    const merged = this.#around.saved.sync(id, mine);
    if (!isSame(mine, merged)) void this.game.scheduler.interrupt(() => character.restore(merged));
    this.#unsaved.delete(character);
  }

  save(): void {
    if (this.#unsaved.size === 0) return;
    for (const { id } of this.#unsaved) this.sync(id);
    this.#around.onSaved();
  }

  close(): void {
    this.#around.stage.commitTyping();
    this.save();
    this.game.close();
    this.#unfinished = Number.POSITIVE_INFINITY;
  }

  #busyUntil(work: Promise<unknown>): void {
    if (this.#unfinished++ === 0) this.#around.onBusy(true);
    void work.then(() => {
      if (--this.#unfinished > 0) return;
      this.save();
      this.#around.onBusy(false);
    });
  }

  #characterFor(id: string): Character {
    const known = this.game.characters.get(id);
    if (known) return known;
    const character = this.game.addCharacter(this.#around.saved.attrsOf(id), id);
    character.watchers.add(() => {
      if (this.#unsaved.size === 0) setTimeout(() => this.save(), saveDelay);
      this.#unsaved.add(character);
    });
    return character;
  }
}
