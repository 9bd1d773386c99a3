// Adds what the workers need and the markup lacks: an input for each field's default, and the buttons that chat calls.
import type { Blueprint, Field, List, Roll } from "../../../src/engine/declare/model.ts";
import type { Contents } from "../../../src/roll20/markup/controls.ts";
import {
  attributeOf,
  type Button,
  type Control,
  type Field as Drawn,
  defaultOf,
  statedDefault,
} from "../../../src/roll20/markup/index.ts";
import type { Outline } from "../markup/outline.ts";
import type { Edit } from "../markup/traced.ts";
import { actionAttributes, rollAttributes, state } from "./controls.ts";
import { type Drawing, findNamed, within } from "./drawing.ts";
import { tag } from "./html.ts";

/** Enter in a field clicks the first button of Roll20's form, unless that one is disabled. */
export const ENTER_GUARD = '<button type="submit" hidden disabled style="display:none"></button>';

/** A sheet's own styles can outrank `hidden`, and Roll20 may drop either attribute. */
const UNSEEN = { hidden: true, style: "display:none" };

const DROP_TARGET = /(?:^|\s)(?:sheet-)?compendium-drop-target(?:\s|$)/;

/** The attributes that a macro calls in its own row, or else outside rows. */
export const namesIn = (macro: string): string[] =>
  Array.from(macro.matchAll(/@\{([^{}|]+?)(\|max)?\}/gi), ([, name, max]) => `${name}${max ? "_max" : ""}`);

export const isInput = ({ type }: Control): boolean => type !== "display";

/** A template's bare input leaves the default to the declaration. That of a published sheet is blank. */
export const hasDefault = ({ controls }: Drawn, isMovedIn: boolean): boolean =>
  isMovedIn || controls.some((control) => statedDefault(control) !== undefined);

export class Lacking {
  constructor(
    private readonly drawing: Drawing,
    private readonly blueprint: Blueprint,
    private readonly outline: Outline,
    /** Whether the markup is a published sheet's, to which as little as possible is added. */
    private readonly isMovedIn: boolean,
  ) {}

  edits(): Edit[] {
    const { blueprint, outline } = this;
    const outside = this.hidden(undefined) + blueprint.sections.map((each) => this.unseenSection(each)).join("");
    return [
      ...blueprint.sections.flatMap((section) => this.inRows(section)),
      { start: outline.end, text: outside },
      ...this.forDrops(),
    ];
  }

  private lacksInput(field: Field): boolean {
    const drawn = this.outline.scopeOf(field.section)?.fields.get(field.name.toLowerCase());
    if (field.role === "roll20") return false;
    if (!drawn?.controls.some(isInput)) return true;
    if (hasDefault(drawn, this.isMovedIn)) return false;
    const initial = this.drawing.initialOf(field);
    return initial !== "" && initial !== defaultOf(drawn);
  }

  private inputs(fields: Field[]): string {
    return fields.map((field) => `\n${state(this.drawing, field, { accept: field.accepts })}`).join("");
  }

  private lackingRolls(section: List | undefined): Roll[] {
    const isThere = (roll: Roll, button: Button | undefined) =>
      button && (this.isMovedIn || button.value === this.drawing.macroOf(roll));
    const buttons = this.outline.scopeOf(section)?.buttons;
    return within(section, this.blueprint.rolls).filter(
      (roll) => !isThere(roll, buttons?.get(`roll_${roll.name.toLowerCase()}`)),
    );
  }

  /** What no fieldset of the section holds, or nothing outside rows. */
  private hidden(section: List | undefined): string {
    const { blueprint, drawing } = this;
    const drawn = this.outline.scopeOf(section)?.buttons;
    const actions = within(section, blueprint.buttons).filter(({ name }) => !drawn?.has(`act_${name.toLowerCase()}`));
    const buttons = [
      ...actions.map(actionAttributes),
      ...this.lackingRolls(section).map((roll) => rollAttributes(drawing.rollOf(roll))),
    ].map((attributes) => `\n${tag("button", attributes, "")}`);
    const inputs = this.inputs((section ?? blueprint).fields.filter((each) => !each.accepts && this.lacksInput(each)));
    // A published sheet has no guard at its top, and may have no button before ours.
    return inputs + (buttons.length > 0 ? tag("span", UNSEEN, this.isMovedIn ? ENTER_GUARD : "", ...buttons) : "");
  }

  private unseenSection(section: List): string {
    if (this.outline.scopeOf(section)) return "";
    return `\n${tag("div", UNSEEN, tag("fieldset", { class: `repeating_${section.name}` }, this.hidden(section)))}`;
  }

  /** The row's fields that a fieldset's buttons name, or that those fields' defaults name, and that it has no input for. */
  private calledFrom({ buttons, controls }: Contents, section: List, hiddenRolls: Roll[]): Field[] {
    const { drawing } = this;
    const fieldsIn = (macro: string) => namesIn(macro).flatMap((name) => findNamed(name, section.fields) ?? []);
    const macros = [...buttons.map(({ value }) => value), ...hiddenRolls.map((roll) => drawing.macroOf(roll))];
    const called = new Set(macros.flatMap(fieldsIn));
    for (const field of called) for (const next of fieldsIn(drawing.initialOf(field))) called.add(next);
    return [...called].filter(({ name }) => !findNamed(name, controls.filter(isInput)));
  }

  /** The first fieldset gets whatever none has, and each gets what its own buttons name. */
  private inRows(section: List): Edit[] {
    return this.outline.rowsOf(section.name).map((rows, index) => {
      if (index > 0) return { start: rows.end, text: this.inputs(this.calledFrom(rows, section, [])) };
      const called = this.calledFrom(rows, section, this.lackingRolls(section));
      const elsewhere = called.filter((field) => !this.lacksInput(field));
      return { start: rows.end, text: this.inputs(elsewhere) + this.hidden(section) };
    });
  }

  /** A dropped page fills the inputs inside a target. A published sheet keeps its own, and any other becomes one. */
  private forDrops(): Edit[] {
    const { blueprint, outline } = this;
    const accepting = blueprint.fields.filter(({ accepts }) => accepts);
    if (accepting.length === 0) return [];
    const targets = outline.outsideRows().filter((element) => DROP_TARGET.test(attributeOf(element, "class") ?? ""));
    const isFilled = ({ name, accepts }: Field) =>
      outline.read.top.fields.get(name.toLowerCase())?.controls.some(({ attributes }) => attributes.accept === accepts);
    const text = this.inputs(this.isMovedIn ? accepting.filter((field) => !isFilled(field)) : accepting);
    if (this.isMovedIn && targets.length > 0) return targets.map((target) => ({ start: outline.endOf(target), text }));
    return [
      { start: 0, text: `<div class="compendium-drop-target">${text}` },
      { start: outline.markup.text.length, text: "</div>" },
    ];
  }
}
