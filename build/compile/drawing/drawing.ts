// One drawing of a sheet: finds its fields and buttons by name, in any letter case, as Roll20 does.
import { encode } from "../../../src/engine/declare/derived.ts";
import { createField } from "../../../src/engine/declare/fields.ts";
import { flag, text } from "../../../src/engine/declare/inputs.ts";
import type { Blueprint, Field, List, Roll } from "../../../src/engine/declare/model.ts";
import { labelFor, type Text } from "../../../src/engine/declare/text.ts";
import { didYouMean } from "../../../src/harness/nearest.ts";
import { escapeHtml } from "./html.ts";
import type { Wording } from "./wording.ts";

export const findNamed = <T extends { name: string }>(name: string, candidates: T[]): T | undefined =>
  candidates.find((each) => each.name === name) ??
  candidates.find((each) => each.name.toLowerCase() === `${name}`.toLowerCase());

function named<T extends { name: string }>(kind: string, name: string, candidates: T[]): T {
  const found = findNamed(name, candidates);
  if (found) return found;
  const names = candidates.map((each) => each.name);
  throw new Error(`There is no ${kind} "${name}" here.${didYouMean(`${name}`, names, { always: true })}`);
}

/** Those of a section, or those outside rows. */
export const within = <T extends { section: List | undefined }>(section: List | undefined, items: T[]): T[] =>
  items.filter((item) => item.section === section);

export interface DrawnButton {
  name: string;
  label: Text;
  /** A roll's macro, escaped for its `value`. */
  value?: string;
}

/** A sheet with no engine declares nothing, so `blueprint` is missing and every name stands for itself. */
export class Drawing {
  /** The name of the section being drawn. */
  private rows: string | undefined;
  private section: List | undefined;
  private readonly radioGroups = new Set<string>();

  constructor(
    readonly blueprint: Blueprint | undefined,
    readonly wording: Wording,
    /** The element of a panel. Roll20's legacy sanitizer knows no `section`. */
    readonly panelTag: "section" | "div",
  ) {}

  /** `kind` is what to take a field for that nothing declares. */
  fieldOf(name: string | Field, kind: "text" | "flag" = "text"): Field {
    if (typeof name === "object") return name;
    if (!this.blueprint) return createField(name, undefined, { text, flag }[kind](), {});
    return named("field", name, (this.section ?? this.blueprint).fields);
  }

  /** What the sheet calls one of the engine's own fields or buttons. */
  ownName(name: string): string {
    return this.blueprint?.ownName(name) ?? name;
  }

  /** The field that holds the message for a bad number or formula. */
  problemOf({ name, section }: Field): Field | undefined {
    const wanted = this.ownName(`${name}_problem`);
    return (section ?? this.blueprint)?.fields.find((each) => each.name === wanted);
  }

  /** Whether an edit would only be put back. */
  isFixed(field: Field): boolean {
    return field.role === "derived" && !this.blueprint?.edits.has(field);
  }

  /** The text that a field holds until something is stored. */
  initialOf(field: Field): string {
    return encode(field.initial, this.wording.say);
  }

  /** The same, escaped for HTML. */
  defaultOf(field: Field): string {
    return escapeHtml(this.initialOf(field));
  }

  /** Radios of one name are one group wherever they stand, so only the first to ask may draw a field with them. */
  claimRadios({ name }: Field): boolean {
    const group = `${this.rows} ${name}`.toLowerCase();
    return !this.radioGroups.has(group) && Boolean(this.radioGroups.add(group));
  }

  actionOf(name: string): DrawnButton {
    if (!this.blueprint) return { name, label: labelFor("action", name) };
    return named("action", name, within(this.section, this.blueprint.buttons));
  }

  rollOf(name: string | Roll): DrawnButton {
    if (typeof name === "object") {
      return { ...name, value: this.macroOf(name).replace(/&(?!\{)|[<>"]/g, escapeHtml) };
    }
    if (!this.blueprint) return { name, label: labelFor("roll", name) };
    return this.rollOf(named("roll", name, within(this.section, this.blueprint.rolls)));
  }

  /** What a roll's button sends to chat. */
  macroOf(roll: Roll): string {
    return roll.write((words) => this.wording.macro(words));
  }

  /** Gives the section's name. */
  enterRows(name: string | List): string {
    this.section = typeof name === "object" ? name : this.blueprint && named("section", name, this.blueprint.sections);
    this.rows = this.section?.name ?? (name as string);
    return this.rows;
  }

  leaveRows(): void {
    this.section = undefined;
    this.rows = undefined;
  }
}
