// One drawing of a sheet: finds its fields and buttons by name, and keeps track of those that have been placed.
import { encode } from "../../../src/engine/declare/derived.ts";
import { createField } from "../../../src/engine/declare/fields.ts";
import { flag, text } from "../../../src/engine/declare/inputs.ts";
import { writeMacro } from "../../../src/engine/declare/macro.ts";
import type { Blueprint, Button, Field, List, Roll } from "../../../src/engine/declare/model.ts";
import { type Text, titleOf, wordOr } from "../../../src/engine/declare/text.ts";
import { didYouMean } from "../../../src/harness/nearest.ts";
import { escapeHtml, type Wording } from "./wording.ts";

function named<T extends { name: string }>(kind: string, name: string, candidates: T[]): T {
  const found = candidates.find((each) => each.name === name);
  if (found) return found;
  const names = candidates.map((each) => each.name);
  throw new Error(`There is no ${kind} "${name}" here.${didYouMean(`${name}`, names, { always: true })}`);
}

export const endOfRow = ({ name }: List): string => `<!--end of ${name}-->`;

export interface DrawnButton {
  name: string;
  label: Text;
  /** A roll's macro, escaped for its `value`. */
  value?: string;
}

/** A sheet with no engine declares nothing, so `blueprint` is missing and every name stands for itself. */
export class Drawing {
  /** The section being drawn. */
  section: List | undefined;
  /** What a template has shown in any way. */
  readonly placed = new Set<Field | Button | Roll | List>();
  /** The fields that have an input, and so a default. */
  private readonly declared = new Set<Field>();

  constructor(
    readonly blueprint: Blueprint | undefined,
    readonly wording: Wording,
  ) {}

  private place<T extends Field | Button | Roll | List>(item: T): T {
    this.placed.add(item);
    return item;
  }

  private here<T extends { section: List | undefined }>(items: T[]): T[] {
    return items.filter(({ section }) => section === this.section);
  }

  /** `kind` is what to take a field for that nothing declares. */
  fieldOf(name: string | Field, kind: "text" | "flag" = "text"): Field {
    if (typeof name === "object") return this.place(name);
    if (!this.blueprint) return createField(name, undefined, { text, flag }[kind](), {});
    return this.place(named("field", name, (this.section ?? this.blueprint).fields));
  }

  /** As `fieldOf`, for a field that is getting an input. */
  declare(name: string | Field): Field {
    const field = this.fieldOf(name);
    this.declared.add(field);
    return field;
  }

  /** The field that holds the message for a bad number. */
  problemOf({ name, section }: Field): Field | undefined {
    return (section ?? this.blueprint)?.fields.find((each) => each.name === `${name}_problem`);
  }

  /** Whether an edit would only be put back. */
  isFixed(field: Field): boolean {
    return field.role === "derived" && !this.blueprint?.edits.has(field);
  }

  /** Escaped for HTML. */
  defaultOf(field: Field): string {
    return escapeHtml(encode(field.initial, this.wording.say));
  }

  actionOf(name: string): DrawnButton {
    if (!this.blueprint) return { name, label: wordOr(`action-${name}`, titleOf(name)) };
    return this.place(named("action", name, this.here(this.blueprint.buttons)));
  }

  rollOf(name: string): DrawnButton {
    if (!this.blueprint) return { name, label: wordOr(`roll-${name}`, titleOf(name)) };
    const roll = this.place(named("roll", name, this.here(this.blueprint.rolls)));
    const text = writeMacro(roll.macro, {
      text: (words) => this.wording.macro(words),
      field: ({ inChat }) => ({
        // Chat knows `x_max` only as the maximum of `x`.
        call: `@{${inChat?.name.replace(/_max$/i, "|max")}}`,
        isNumber: inChat?.kind !== "macro",
      }),
    });
    return { ...roll, value: text.replace(/&(?!\{)|[<>"]/g, escapeHtml) };
  }

  /** Gives the section's name. */
  enterRows(name: string | List): string {
    if (typeof name === "string" && !this.blueprint) return name;
    this.section = this.place(typeof name === "object" ? name : named("section", name, this.blueprint?.sections ?? []));
    return this.section.name;
  }

  /** Marks the end of a row. What it lacks is known only when every template has been drawn. */
  leaveRows(): string {
    const { section } = this;
    this.section = undefined;
    return section ? endOfRow(section) : "";
  }

  /** The inputs that give the workers their defaults, and the buttons that chat may call, where no template has them. */
  private hidden(): string {
    if (!this.blueprint) return "";
    const { fields } = this.section ?? this.blueprint;
    const inputs = fields
      .filter((field) => !this.declared.has(field) && field.role !== "roll20")
      .map((field) => {
        this.declared.add(field);
        const accept = field.accepts ? ` accept="${field.accepts}"` : "";
        return `\n<input type="hidden" name="attr_${field.name}" value="${this.defaultOf(field)}"${accept}>`;
      });
    const unplaced = <T extends Button | Roll>(items: T[]) => this.here(items).filter((item) => !this.placed.has(item));
    const buttons = [
      ...unplaced(this.blueprint.buttons).map(({ name }) => `type="action" name="act_${this.actionOf(name).name}"`),
      ...unplaced(this.blueprint.rolls).map(
        ({ name }) => `type="roll" name="roll_${name}" value="${this.rollOf(name).value}"`,
      ),
    ].map((attributes) => `\n<button ${attributes}></button>`);
    return inputs.join("") + (buttons.length > 0 ? `<span hidden>${buttons.join("")}</span>` : "");
  }

  /** Puts everything that the workers need around what the templates drew. */
  finish(markup: string): string {
    const { blueprint } = this;
    // Enter in a field clicks the first button of Roll20's form, unless that one is disabled.
    let whole = `<button type="submit" hidden disabled style="display:none"></button>${markup}${this.hidden()}`;
    for (const section of blueprint?.sections ?? []) {
      const mark = endOfRow(section);
      if (!this.placed.has(section))
        whole += `\n<div hidden><fieldset class="repeating_${section.name}">${mark}</fieldset></div>`;
      this.section = section;
      // A section may be drawn twice, and needs its hidden inputs once.
      const pieces = whole.split(mark);
      whole = pieces.toSpliced(-1, 0, this.hidden()).join("");
    }
    return blueprint?.fields.some(({ accepts }) => accepts)
      ? `<div class="compendium-drop-target">${whole}</div>`
      : whole;
  }
}
