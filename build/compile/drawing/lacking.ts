// Adds what the workers need and the markup lacks: an input for each field's default, and the buttons that chat calls.
import type { Blueprint, Field, List, Roll } from "../../../src/engine/declare/model.ts";
import { dropClass } from "../../../src/roll20/markup/controls.ts";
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
import { type Attributes, tag } from "./html.ts";

/** Enter in a field clicks the first button of Roll20's form, unless that one is disabled. */
export const ENTER_GUARD = '<button type="submit" hidden disabled style="display:none"></button>';

/** A sheet's own styles can outrank `hidden`, and Roll20 may drop either attribute. */
const UNSEEN = { hidden: true, style: "display:none" };

const UNSEEN_TEXT = { type: "text", readonly: true, hidden: true };

/** The attributes that a macro calls in its own row, or else outside rows. */
export const namesIn = (macro: string): string[] =>
  Array.from(macro.matchAll(/@\{([^{}|]+?)(\|max)?\}/gi), ([, name, max]) => `${name}${max ? "_max" : ""}`);

export const isInput = ({ type }: Control): boolean => type !== "display";

/** A template's bare input leaves the default to the declaration. That of a published sheet is blank. */
export const hasDefault = ({ controls }: Drawn, isMovedIn: boolean): boolean =>
  isMovedIn || controls.some((control) => statedDefault(control) !== undefined);

export class Lacking {
  /** The fields that rolls name, and whose default is not blank. Roll20 may read a hidden input's default as blank. */
  private readonly rolled: Set<Field>;

  constructor(
    private readonly drawing: Drawing,
    private readonly blueprint: Blueprint,
    private readonly outline: Outline,
    /** Whether the markup is a published sheet's, to which as little as possible is added. */
    private readonly isMovedIn: boolean,
  ) {
    const called = [undefined, ...blueprint.sections].flatMap((section) => {
      const buttons = outline.read.buttons.filter((each) => each.section === section?.name.toLowerCase());
      return this.calledBy(section, buttons, within(section, blueprint.rolls));
    });
    this.rolled = new Set(called.filter((field) => drawing.initialOf(field) !== ""));
  }

  edits(): Edit[] {
    const { blueprint, outline } = this;
    const unseenSections = blueprint.sections.map((section) => this.unseenSection(section));
    return [
      ...blueprint.sections.flatMap((section) => this.inRows(section)),
      { start: outline.end, text: this.allLacking(undefined) + unseenSections.join("") },
      ...this.forDrops(),
    ];
  }

  /** The fields that these buttons and rolls name, and those that their defaults name in turn. */
  private calledBy(section: List | undefined, buttons: Button[], rolls: Roll[]): Field[] {
    const { drawing, blueprint } = this;
    const declared = within(section, blueprint.rolls);
    // In a published sheet, a declared roll replaces its button's macro, and the others work as they did.
    const drawn = this.isMovedIn ? buttons.flatMap(({ name }) => findNamed(name, declared) ?? []) : [];
    const macros = [...rolls, ...drawn].map((roll) => drawing.macroOf(roll));
    if (!this.isMovedIn) macros.push(...buttons.map(({ value }) => value));
    const fieldOf = (name: string) => findNamed(name, section?.fields ?? []) ?? findNamed(name, blueprint.fields) ?? [];
    const called = new Set([...new Set(macros.flatMap(namesIn))].flatMap(fieldOf));
    for (const field of called) for (const next of namesIn(drawing.initialOf(field)).flatMap(fieldOf)) called.add(next);
    return [...called];
  }

  private hasInput(field: Field, controls: Control[]): boolean {
    const needsText = this.rolled.has(field) && !this.isMovedIn;
    return controls.some((control) => isInput(control) && !(needsText && control.type === "hidden"));
  }

  private lacksInput(field: Field): boolean {
    const drawn = this.outline.scopeOf(field.section)?.fields.get(field.name.toLowerCase());
    if (field.role === "roll20" || field.accepts) return false;
    if (!drawn || !this.hasInput(field, drawn.controls)) return true;
    if (hasDefault(drawn, this.isMovedIn)) return false;
    const initial = this.drawing.initialOf(field);
    return initial !== "" && initial !== defaultOf(drawn);
  }

  private lackingRolls(section: List | undefined): Roll[] {
    const isThere = (roll: Roll, button: Button | undefined) =>
      button && (this.isMovedIn || button.value === this.drawing.macroOf(roll));
    const buttons = this.outline.scopeOf(section)?.buttons;
    return within(section, this.blueprint.rolls).filter(
      (roll) => !isThere(roll, buttons?.get(`roll_${roll.name.toLowerCase()}`)),
    );
  }

  private lackingButtons(section: List | undefined): string[] {
    const drawn = this.outline.scopeOf(section)?.buttons;
    const isLacking = ({ name }: { name: string }) => !drawn?.has(`act_${name.toLowerCase()}`);
    return [
      ...within(section, this.blueprint.buttons).filter(isLacking).map(actionAttributes),
      ...this.lackingRolls(section).map((roll) => rollAttributes(this.drawing.rollOf(roll))),
    ].map((attributes) => `\n${tag("button", attributes, "")}`);
  }

  private unseen(fields: Field[], buttons: string[] = []): string {
    const input = (field: Field, attributes: Attributes) => `\n${state(this.drawing, field, attributes)}`;
    const hidden = fields.filter((each) => !this.rolled.has(each)).map((each) => input(each, { accept: each.accepts }));
    const texts = fields.filter((each) => this.rolled.has(each)).map((each) => input(each, UNSEEN_TEXT));
    // A published sheet has no guard at its top, and may have no button before ours.
    const guard = this.isMovedIn && buttons.length > 0 ? [ENTER_GUARD] : [];
    const inside = [...texts, ...guard, ...buttons];
    return hidden.join("") + (inside.length > 0 ? tag("span", UNSEEN, ...inside) : "");
  }

  private allLacking(section: List | undefined): string {
    const fields = (section ?? this.blueprint).fields.filter((field) => this.lacksInput(field));
    return this.unseen(fields, this.lackingButtons(section));
  }

  private unseenSection(section: List): string {
    if (this.outline.scopeOf(section)) return "";
    const rows = tag("fieldset", { class: `repeating_${section.name}` }, this.allLacking(section));
    return `\n${tag("div", UNSEEN, rows)}`;
  }

  /** Each fieldset gets the inputs that its own buttons name, and the first also gets whatever none has. */
  private inRows(section: List): Edit[] {
    const fieldsets = this.outline.rowsOf(section.name).map(({ buttons, controls, end }, index) => {
      const controlsOf = ({ name }: Field) => controls.filter((each) => each.name.toLowerCase() === name.toLowerCase());
      const called = this.calledBy(section, buttons, index === 0 ? this.lackingRolls(section) : []);
      return { end, fields: within(section, called).filter((field) => !this.hasInput(field, controlsOf(field))) };
    });
    const placed = new Set(fieldsets.flatMap(({ fields }) => fields));
    const rest = section.fields.filter((field) => !placed.has(field) && this.lacksInput(field));
    return fieldsets.map(({ end, fields }, index) => ({
      start: end,
      text: index === 0 ? this.unseen([...rest, ...fields], this.lackingButtons(section)) : this.unseen(fields),
    }));
  }

  /** A dropped page fills the inputs inside a target. A published sheet keeps its own, and any other becomes one. */
  private forDrops(): Edit[] {
    const { blueprint, outline } = this;
    const accepting = blueprint.fields.filter(({ accepts }) => accepts);
    if (accepting.length === 0) return [];
    const targets = outline.outsideRows().filter((element) => dropClass.test(attributeOf(element, "class") ?? ""));
    const isFilled = ({ name, accepts }: Field) =>
      outline.read.top.fields.get(name.toLowerCase())?.controls.some(({ attributes }) => attributes.accept === accepts);
    const text = this.unseen(this.isMovedIn ? accepting.filter((field) => !isFilled(field)) : accepting);
    if (this.isMovedIn && targets.length > 0) return targets.map((target) => ({ start: outline.endOf(target), text }));
    return [
      { start: 0, text: `<div class="compendium-drop-target">${text}` },
      { start: outline.markup.text.length, text: "</div>" },
    ];
  }
}
