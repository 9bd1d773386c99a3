// One version of a sheet with its worker. It keeps the host's characters, the frame and storage in step.
import type { CompendiumPage, TurnOrderEntry } from "../../harness/api.ts";
import type { Character } from "../../harness/host/character.ts";
import { realClock } from "../../harness/host/clock.ts";
import { Host, type Observer } from "../../harness/host/host.ts";
import { layoutOfMarkup } from "../../harness/host/layout.ts";
import type { Cause } from "../../harness/host/scheduler.ts";
import { defaultQuirks as quirks } from "../../harness/quirks.ts";
import { type WebWorkers, webWorkerTransport } from "../../harness/transport/web-worker.ts";
import { readMarkup } from "../../roll20/markup/index.ts";
import type { PlayedSheet } from "../data.ts";
import type { SavedCharacters } from "../storage/saved-characters.ts";
import { isSame, merge, type Stored } from "../storage/vault.ts";
import type { Stage } from "./stage.ts";

/** What outlasts an edit to the sheet. */
export interface Surroundings {
  saved: SavedCharacters;
  stage: Stage;
  workers: WebWorkers;
  turnOrder: TurnOrderEntry[];
  compendium: CompendiumPage[];
  observerFor(cause: () => Cause): Observer;
  /** What it returns is the origin of all that the action leads to. */
  onAction(description: string): unknown;
  onBusy(isBusy: boolean): void;
  onSaved(): void;
}

// A cascade writes many times, and one save covers it.
const saveDelay = 40;

export class RunningSheet {
  readonly host: Host;
  readonly #around: Surroundings;
  readonly #legacy: boolean;
  readonly #loaded: Promise<unknown>;
  readonly #unsaved = new Set<Character>();
  #character: Character;
  #unfinished = 0;
  #isRetired = false;

  constructor(sheet: PlayedSheet, id: string, around: Surroundings) {
    this.#around = around;
    this.#legacy = sheet.legacy ?? false;
    this.host = new Host({
      options: {
        translation: sheet.translation,
        seed: Math.floor(Math.random() * 2 ** 32),
        players: [],
      },
      quirks,
      layout: layoutOfMarkup(readMarkup(sheet.html), quirks),
      clock: realClock,
      observer: around.observerFor(() => this.host.scheduler.cause),
      turnOrder: around.turnOrder,
      connect: (program) => webWorkerTransport(program, around.workers),
    });
    this.host.compendium = around.compendium;
    for (const other of around.saved.ids) this.characterFor(other);
    this.#character = this.characterFor(id);
    // Some sheets register their listeners in a timer with no delay, which must run before the first event.
    this.#loaded = this.#quiet().then(() => new Promise((done) => setTimeout(done)));
  }

  /** The one whose sheet is open. */
  get character(): Character {
    return this.#character;
  }

  characterFor(id: string): Character {
    const known = this.host.characters.get(id);
    if (known) return known;
    const character = this.host.addCharacter(this.#around.saved.attrsOf(id), id);
    character.watchers.add(() => {
      if (this.#unsaved.size === 0) setTimeout(() => this.save(), saveDelay);
      this.#unsaved.add(character);
    });
    return character;
  }

  open(id: string): void {
    this.#around.stage.commitTyping();
    const character = this.characterFor(id);
    this.#character = character;
    const act = (description: string, step: () => void) => this.act(description, step);
    this.#around.stage.show({ host: this.host, character, legacy: this.#legacy, act });
    this.#busyUntil(this.#loaded.then(() => this.#isRetired || act(`open ${character.name}`, () => character.open())));
  }

  act(description: string, step: () => void): void {
    this.#busyUntil(this.host.scheduler.interrupt(step, this.#around.onAction(description)));
  }

  write(name: string, value: string, source: "player" | "api"): void {
    this.act(`set ${name}`, () => this.#character.write([[name, value]], source));
  }

  /** Makes the changes that turned `before` into `after`, with no events. */
  takeIn(description: string, id: string, before: Stored, after: Stored): void {
    const character = this.host.characters.get(id);
    if (!character) return;
    const old = character.attrs();
    const attrs = merge(before, after, old);
    this.act(description, () => {
      character.restore(attrs);
      for (const name of Object.keys({ ...old, ...attrs })) {
        if (old[name] !== attrs[name]) this.host.observer.changed?.(character, name, old[name], attrs[name]);
      }
    });
  }

  /** Saves this tab's changes to a character, and takes in those of other tabs. */
  sync(id: string): void {
    const character = this.characterFor(id);
    const mine = character.attrs();
    const merged = this.#around.saved.sync(id, mine);
    if (!isSame(mine, merged)) this.takeIn("an edit in another tab", id, mine, merged);
    this.#unsaved.delete(character);
  }

  save(): void {
    if (this.#unsaved.size === 0 || this.#isRetired) return;
    for (const { id } of this.#unsaved) this.sync(id);
    this.#around.onSaved();
  }

  forget(id: string): void {
    const character = this.host.characters.get(id);
    character?.watchers.clear();
    if (character) this.#unsaved.delete(character);
    this.host.characters.delete(id);
  }

  /** Gives way to a new version. Work under way, such as a roll that waits on its query, is finished and handed on. */
  retire(successor: () => RunningSheet): void {
    this.#around.stage.commitTyping();
    this.save();
    this.#isRetired = true;
    const before = new Map(this.#around.saved.ids.map((id) => [id, this.#around.saved.attrsOf(id)]));
    void this.#quiet().then(() => {
      this.host.close();
      for (const character of this.#unsaved) {
        successor().takeIn(
          "work from before the save",
          character.id,
          before.get(character.id) ?? {},
          character.attrs(),
        );
      }
      if (successor().#unfinished === 0) this.#around.onBusy(false);
    });
  }

  #quiet(): Promise<void> {
    return this.host.scheduler.interrupt(() => {});
  }

  #busyUntil(work: Promise<unknown>): void {
    if (this.#unfinished++ === 0) this.#around.onBusy(true);
    void work.then(() => {
      if (--this.#unfinished > 0 || this.#isRetired) return;
      this.save();
      if (this.#unfinished === 0) this.#around.onBusy(false);
    });
  }
}
