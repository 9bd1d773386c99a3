import { RollError } from "../../roll20/dice/roll-error.ts";
import { type Button, isExtraAttribute } from "../../roll20/markup/controls.ts";
import { type RowAddress, rowPrefix, sectionKey, splitRowName } from "../../roll20/names.ts";
import type { SheetError } from "../api.ts";
import { shownByFormula } from "../chat/auto-calc.ts";
import { beginRoll, unfinishedRoll } from "../chat/index.ts";
import type { Ability, ChatHost, ChatMessage, PendingRoll, Speaker } from "../chat/types.ts";
import type { Place } from "../protocol.ts";
import type { Quirks } from "../quirks.ts";
import type { Character } from "./character.ts";
import type { Layout } from "./layout.ts";
import type { Scheduler } from "./scheduler.ts";
import type { TurnOrder } from "./turn-order.ts";

interface Surroundings extends Pick<ChatHost, "ask" | "roll" | "players" | "warn" | "modCommand" | "standInTables"> {
  quirks: Quirks;
  characters: Map<string, Character>;
  layout: Layout;
  scheduler: Scheduler;
  translation: Record<string, string>;
  macros: Record<string, string>;
  turnOrder: TurnOrder;
  newRollId(): string;
  selected(speaker: Character): Character | undefined;
  after(delay: number, run: () => void): () => void;
  post(message: ChatMessage, speaker: Character): void;
  fail(error: SheetError): void;
}

type PressedButton = Pick<Button, "type" | "name" | "value" | "attributes"> & Place;

const unfinishedAfter = 5000;

/** A roll button may write a line break as `\n`. */
export const chatTextOf = (value: string): string => value.replaceAll("\\n", "\n");

const own = (table: Record<string, string>, key: string) => (Object.hasOwn(table, key) ? table[key] : undefined);

/** One browser's way to the chat and the turn order. */
export class Tabletop {
  readonly #around: Surroundings;
  readonly #unfinished = new Map<string, (computed: Record<string, unknown>) => void>();

  constructor(around: Surroundings) {
    this.#around = around;
  }

  press(character: Character, button: PressedButton, row: RowAddress | undefined, originalRollId?: string): void {
    const { type, value, line, column } = button;
    if (type === "roll")
      this.#around.scheduler.because({ line, column }, () => this.say(character, chatTextOf(value), row));
    else {
      const { keepsExtraAttributes } = this.#around.quirks;
      const kept = Object.entries(button.attributes).filter(
        ([name]) => keepsExtraAttributes || !isExtraAttribute(name),
      );
      const htmlAttributes = { ...Object.fromEntries(kept), tagName: "button" };
      character.clickAction(button.name, row, { htmlAttributes, originalRollId });
    }
  }

  /** Sends text to chat, as this character. A button on a card does this with its command. */
  say(character: Character, text: string, row?: RowAddress): void {
    this.#roll(character, text, speakerOf(character, row), (pending) => this.#finish(character, pending, {}));
  }

  startRoll(character: Character, text: string, reply: (data: unknown) => void): void {
    this.#roll(character, text, { character: character.id, isWorker: true }, (pending) => {
      const rollId = this.#around.newRollId();
      const cancel = this.#around.after(unfinishedAfter, () => {
        this.#unfinished.delete(rollId);
        this.#around.post(unfinishedRoll(text), character);
        this.#failed("A roll was started, but finishRoll was not called within 5 s");
      });
      this.#unfinished.set(rollId, (computed) => {
        cancel();
        this.#unfinished.delete(rollId);
        this.#finish(character, pending, computed);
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

  #roll(character: Character, text: string, speaker: Speaker, next: (pending: PendingRoll) => void): void {
    const rolled = beginRoll(text, speaker, this.#hostFor(character));
    this.#around.scheduler.await(
      rolled.then(
        (pending) => () => pending && next(pending),
        (error) => () => this.#failed(error),
      ),
    );
  }

  #finish(character: Character, pending: PendingRoll, computed: Record<string, unknown>) {
    try {
      const speaker = this.#around.characters.get(pending.character) ?? character;
      for (const message of pending.finish(computed)) this.#around.post(message, speaker);
    } catch (error) {
      this.#failed(error);
    }
  }

  #failed(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    const { line, column } = this.#around.scheduler.cause;
    this.#around.fail({
      kind: "roll",
      message,
      line,
      column,
      fault: error instanceof RollError ? error.fault : undefined,
    });
  }

  #findCharacter(name: string, speaker: Character): Character | undefined {
    const everyone = [...this.#around.characters.values()];
    const key = name.toLowerCase();
    if (key === "selected") return this.#around.selected(speaker);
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
    if (button?.type === "roll") return { text: chatTextOf(button.value) };
    return button && { click: () => this.press(character, button, row, payload) };
  }

  #hostFor(speaker: Character): ChatHost {
    const { characters, layout, translation, macros, ask, roll, players, quirks, turnOrder } = this.#around;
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
      turn: (name) => turnOrder.totalOf(name),
      macro: (name) => own(macros, name),
      translate: (key) => own(translation, key),
      // A mock has no HTML to hold templates, so there any template lists its fields.
      template: (name) =>
        layout.markup
          ? layout.markup.templates.findLast((template) => template.name === name)?.source
          : "{{#allprops()}}<p>{{key}}: {{value}}</p>{{/allprops()}}",
      track: (entry) => {
        const token = this.#around.selected(speaker);
        if (token) turnOrder.track(token, entry);
        return token !== undefined;
      },
      warn: (text) => resume(() => this.#around.warn?.(text)),
      modCommand: this.#around.modCommand,
      standInTables: this.#around.standInTables,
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
