import type { SheetError, TurnOrderEntry } from "../api.ts";
import { beginRoll, unfinishedRoll } from "../chat/index.ts";
import type { Ability, ChatHost, ChatMessage, PendingRoll, Speaker, TrackerEntry } from "../chat/types.ts";
import { RollError } from "../dice/roll-error.ts";
import type { Button } from "../markup/index.ts";
import { type RowAddress, rowPrefix, sectionKey, splitRowName } from "../names.ts";
import { shownByFormula } from "./auto-calc.ts";
import type { Character } from "./character.ts";
import type { Layout } from "./layout.ts";
import type { Scheduler } from "./scheduler.ts";

interface Surroundings extends Pick<ChatHost, "ask" | "roll" | "quirks" | "players"> {
  characters: Map<string, Character>;
  layout: Layout;
  scheduler: Scheduler;
  translation: Record<string, string>;
  macros: Record<string, string>;
  isTokenSelected(): boolean;
  after(delay: number, run: () => void): () => void;
  post(message: ChatMessage, speaker: Character): void;
  fail(error: SheetError): void;
}

type PressedButton = Pick<Button, "type" | "name" | "value" | "attributes"> & { line: number | undefined };

const unfinishedAfter = 5000;

const own = (table: Record<string, string>, key: string) => (Object.hasOwn(table, key) ? table[key] : undefined);

/** What the players share: buttons that roll, the chat and the turn order. */
export class Tabletop {
  /** Highest first. */
  readonly turnOrder: TurnOrderEntry[] = [];
  readonly #around: Surroundings;
  readonly #turns = new WeakMap<Character, TurnOrderEntry>();
  readonly #unfinished = new Map<string, (computed: Record<string, unknown>) => void>();
  #rolls = 0;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  press(character: Character, button: PressedButton, row: RowAddress | undefined, originalRollId?: string): void {
    if (button.type === "roll") this.say(character, button.value, row, button.line);
    else {
      const htmlAttributes = { ...button.attributes, tagName: "button" };
      character.clickAction(button.name, row, { htmlAttributes, originalRollId });
    }
  }

  /** Sends text to chat, with this character's token selected. A button on a card does this with its command. */
  say(character: Character, text: string, row?: RowAddress, line?: number): void {
    this.#roll(character, text, speakerOf(character, row), line, (pending) =>
      this.#finish(character, pending, {}, line),
    );
  }

  startRoll(character: Character, text: string, line: number | undefined, reply: (data: unknown) => void): void {
    this.#roll(character, text, { character: character.id, isWorker: true }, line, (pending) => {
      const rollId = `-Roll${String(++this.#rolls).padStart(15, "0")}`;
      const cancel = this.#around.after(unfinishedAfter, () => {
        this.#unfinished.delete(rollId);
        this.#around.post(unfinishedRoll(text), character);
        this.#failed("A roll was started, but finishRoll was not called within 5 s", line);
      });
      this.#unfinished.set(rollId, (computed) => {
        cancel();
        this.#unfinished.delete(rollId);
        this.#finish(character, pending, computed, line);
      });
      reply({ rollId, results: pending.results });
    });
  }

  finishRoll(rollId: string, computed: Record<string, unknown>): void {
    this.#unfinished.get(rollId)?.(computed);
  }

  /** What an auto-calc field shows. `onRead` learns which attributes it depends on. */
  calculate(
    character: Character,
    formula: string,
    row: RowAddress | undefined,
    onRead: (name: string) => void,
  ): string {
    const host = this.#hostFor(character);
    const attribute: ChatHost["attribute"] = (id, name) => {
      onRead(name);
      return host.attribute(id, name);
    };
    return shownByFormula(formula, speakerOf(character, row), { ...host, attribute });
  }

  #roll(
    character: Character,
    text: string,
    speaker: Speaker,
    line: number | undefined,
    next: (pending: PendingRoll) => void,
  ): void {
    const rolled = beginRoll(text, speaker, this.#hostFor(character));
    this.#around.scheduler.await(
      rolled.then(
        (pending) => () => pending && next(pending),
        (error) => () => this.#failed(error, line),
      ),
    );
  }

  #finish(character: Character, pending: PendingRoll, computed: Record<string, unknown>, line: number | undefined) {
    try {
      const speaker = this.#around.characters.get(pending.character) ?? character;
      for (const message of pending.finish(computed)) this.#around.post(message, speaker);
    } catch (error) {
      this.#failed(error, line);
    }
  }

  #failed(error: unknown, line: number | undefined): void {
    const message = error instanceof Error ? error.message : String(error);
    this.#around.fail({ kind: "roll", message, line, fault: error instanceof RollError ? error.fault : undefined });
  }

  #findCharacter(name: string, speaker: Character): Character | undefined {
    const everyone = [...this.#around.characters.values()];
    const key = name.toLowerCase();
    if (key === "selected") return this.#around.isTokenSelected() ? speaker : undefined;
    if (key === "target") return everyone.find((other) => other !== speaker) ?? speaker;
    return everyone.find((other) => other.id.toLowerCase() === key || other.name.toLowerCase() === key);
  }

  #findAbility(character: Character, name: string, payload: string | undefined): Ability | undefined {
    const { layout } = this.#around;
    const inRow = splitRowName(name);
    const row = inRow && { section: inRow.section, id: character.rowId(inRow) ?? inRow.id };
    const field = inRow?.field ?? name;
    if (!layout.markup) return { click: () => character.clickAction(field, row, { originalRollId: payload }) };
    const buttons = layout.scope(row?.section)?.buttons;
    const button = buttons?.get(`roll_${field.toLowerCase()}`) ?? buttons?.get(`act_${field.toLowerCase()}`);
    if (button?.type === "roll") return { text: button.value };
    return button && { click: () => this.press(character, button, row, payload) };
  }

  #track(character: Character, { total, mode }: TrackerEntry): boolean {
    if (!this.#around.isTokenSelected()) return false;
    const known = this.#turns.get(character);
    const turn = known && this.turnOrder.includes(known) ? known : { name: "", total: 0 };
    if (turn !== known) this.turnOrder.push(turn);
    this.#turns.set(character, turn);
    turn.name = character.name;
    turn.total = mode === "set" ? total : turn.total + (mode === "add" ? total : -total);
    this.turnOrder.sort((one, other) => other.total - one.total);
    return true;
  }

  #hostFor(speaker: Character): ChatHost {
    const { characters, layout, translation, macros, ask, roll, players, quirks = {} } = this.#around;
    const resume = this.#around.scheduler.keepCause();
    const characterOf = (id: string) => characters.get(id) ?? speaker;
    return {
      character: (name) => this.#findCharacter(name, speaker)?.id,
      everyone: () => Array.from(characters.values(), ({ id, name }) => ({ id, name })),
      players,
      attribute: (id, name) => characterOf(id).read(name)?.toString(),
      rowIds: (id, section) => characterOf(id).rowIds(sectionKey(section)),
      ability: (id, name, payload) => {
        const ability = this.#findAbility(characterOf(id), name, payload);
        return ability && "click" in ability ? { click: () => resume(ability.click) } : ability;
      },
      macro: (name) => own(macros, name),
      translate: (key) => own(translation, key),
      // A mock has no HTML to hold templates, so there any template lists its fields.
      template: (name) =>
        layout.markup
          ? layout.markup.templates.findLast((template) => template.name === name)?.source
          : "{{#allprops()}}<p>{{key}}: {{value}}</p>{{/allprops()}}",
      track: (entry) => this.#track(speaker, entry),
      ask,
      roll,
      quirks,
    };
  }
}

const speakerOf = (character: Character, row: RowAddress | undefined): Speaker => ({
  character: character.id,
  row: row && rowPrefix(row),
});
