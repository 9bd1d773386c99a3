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
import { lock } from "../storage/lock.ts";
import type { SavedCharacters } from "../storage/saved-characters.ts";
import { isSame, merge, type Stored, type UnheardEdit, type Vault } from "../storage/vault.ts";
import { describeLine } from "./origins.ts";
import type { Stage } from "./stage.ts";
import { Workload } from "./workload.ts";

/** What outlasts an edit to the sheet. */
export interface Surroundings {
  vault: Vault;
  saved: SavedCharacters;
  stage: Stage;
  workers: WebWorkers;
  turnOrder: TurnOrderEntry[];
  compendium: CompendiumPage[];
  observerFor(sheet: PlayedSheet, cause: () => Cause): Observer;
  /** What it returns is the origin of all that the action leads to. */
  onAction(description: string, character: Character): unknown;
  onBusy(isBusy: boolean): void;
  onSaved(): void;
}

// A cascade writes many times, and one save covers it.
const saveDelay = 40;

export class RunningSheet {
  readonly host: Host;
  readonly work = new Workload(() => this.#followWork());
  readonly #around: Surroundings;
  readonly #legacy: boolean;
  readonly #loaded: Promise<unknown>;
  readonly #unsaved = new Set<Character>();
  #character: Character;
  /** The latest edit, until the worker has answered it. */
  #unheard: UnheardEdit | undefined;
  #isRetired = false;

  constructor(sheet: PlayedSheet, id: string, around: Surroundings) {
    this.#around = around;
    this.#legacy = sheet.legacy ?? false;
    this.host = new Host({
      options: {
        translation: sheet.translation,
        seed: Math.floor(Math.random() * 2 ** 32),
        players: [],
        explains: true,
      },
      quirks,
      layout: layoutOfMarkup(readMarkup(sheet.html), quirks),
      clock: realClock,
      observer: around.observerFor(sheet, () => this.host.scheduler.cause),
      describePlace: ({ line }) => describeLine(line, sheet) ?? `line ${line} of the sheet's HTML`,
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
      this.#unheard = undefined;
    });
    return character;
  }

  open(id: string): void {
    this.#around.stage.commitTyping();
    const character = this.characterFor(id);
    this.#character = character;
    this.#around.stage.show({
      host: this.host,
      character,
      legacy: this.#legacy,
      act: (description, step) => this.act(description, step),
      edit: (name, value) => this.write(name, value, "player", character),
    });
    this.work.add(this.#tellOfOpening(character));
  }

  /** Tabs take turns, or each would make what a sheet makes at its first opening. */
  async #tellOfOpening(character: Character): Promise<void> {
    const [release] = await Promise.all([lock(`orbwright:${character.id}`), this.#loaded]);
    if (!this.#isRetired && this.host.characters.has(character.id)) {
      this.sync(character.id);
      const opening = this.#take("open the sheet", character, () => character.open());
      this.work.addEdit(opening);
      await opening;
      this.#repeatUnheard(character);
      this.save();
    }
    release();
  }

  #repeatUnheard(character: Character): void {
    const { vault } = this.#around;
    const { unheard } = vault.preferences();
    if (unheard?.character !== character.id) return;
    vault.prefer({ unheard: undefined });
    if (character.read(unheard.name) !== unheard.value) return;
    character.store.set(unheard.name, unheard.previous);
    this.write(unheard.name, unheard.value, "player", character);
  }

  act(description: string, step: () => void): void {
    const character = this.#character;
    this.work.afterEdits(() => this.work.add(this.#take(description, character, step)));
  }

  write(name: string, value: string, source: "player" | "api", character = this.#character): void {
    const previous = String(character.read(name) ?? "");
    this.work.addEdit(this.#take(`set ${name}`, character, () => character.write([[name, value]], source)));
    this.#unheard = { character: character.id, name, previous, value };
  }

  /** Makes the changes that turned `before` into `after`, with no events. */
  takeIn(description: string, id: string, before: Stored, after: Stored): void {
    const character = this.host.characters.get(id);
    if (!character) return;
    const old = character.attrs();
    const attrs = merge(before, after, old);
    const restore = () => {
      character.restore(attrs);
      for (const name of Object.keys({ ...old, ...attrs })) {
        if (old[name] !== attrs[name]) this.host.observer.changed?.(character, name, old[name], attrs[name]);
      }
    };
    this.work.add(this.#take(description, character, restore));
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

  /** The page is closing, and the worker will get no further. */
  leave(): void {
    this.#around.stage.commitTyping();
    if (this.#unheard) this.#around.vault.prefer({ unheard: this.#unheard });
    this.save();
  }

  forget(id: string): void {
    const character = this.host.characters.get(id);
    character?.watchers.clear();
    if (character) this.#unsaved.delete(character);
    this.host.removeCharacter(id);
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
      successor().#followWork();
    });
  }

  #take(description: string, character: Character, step: () => void): Promise<void> {
    return this.host.scheduler.interrupt(step, this.#around.onAction(description, character));
  }

  #quiet(): Promise<void> {
    return this.host.scheduler.interrupt(() => {});
  }

  #followWork(): void {
    if (this.#isRetired) return;
    if (!this.work.isBusy) {
      this.#unheard = undefined;
      this.save();
    }
    this.#around.onBusy(this.work.isBusy);
  }
}
