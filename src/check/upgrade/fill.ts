// Fills a character in on the old sheet, with entries that can be told apart wherever they end up.
import type { Fields, Sheet } from "../../harness/api.ts";
import { defaultOf, type Field } from "../../roll20/markup/index.ts";
import { fullName } from "../../roll20/names.ts";
import type { Subject } from "../sheet/subject.ts";
import { closedSections, isChoice } from "../sheet/visibility.ts";
import { placeOf, type Stored, shows, visibleControls, withCharacter } from "./character.ts";

export interface Entry {
  /** The attribute's full name. */
  attribute: string;
  value: string;
  /** What else a player could have picked. */
  choices: string[];
}

export interface FilledCharacter {
  stored: Stored;
  entries: Entry[];
}

/** Past this many calls, entries are stored without being played, so that a sheet of long cascades is quick too. */
const mostCalls = 30_000;

const editable = (field: Field | undefined) => visibleControls(field).filter((control) => control.editable);

function choicesOf(field: Field | undefined): string[] {
  const controls = editable(field);
  const offered = controls.flatMap(({ type, value = "", options }) => (type === "select" ? options : [value]));
  return controls.every(isChoice) ? [...new Set(offered)].filter(Boolean) : [];
}

function entryFor(field: Field, serial: number): string | undefined {
  const initial = defaultOf(field) ?? "";
  const typed = editable(field).find((control) => !isChoice(control));
  if (!typed)
    return choicesOf(field).findLast((choice) => choice !== initial) ?? (editable(field)[0]?.checked ? "0" : undefined);
  const isNumeric = /^(?:number|range)$/.test(typed.type) || /^[+-]?\d+(?:\.\d+)?$/.test(initial);
  if (!isNumeric) return `Entry ${serial}.`;
  const [least, most] = [Number(typed.attributes.min) || 0, Number(typed.attributes.max) || 99];
  const numbers = [2 + (serial % 7), 3 + (serial % 7), least].map((n) => Math.max(least, Math.min(most, n)));
  return numbers.map(String).find((number) => number !== initial);
}

const mayGoOn = ({ calls, errors }: Sheet, share = 1) =>
  calls.length < share * mostCalls && !errors.some(({ kind }) => kind === "runaway");

const lowered = (stored: Stored) => new Map(Object.entries(stored).map(([name, value]) => [name.toLowerCase(), value]));

/** Clicks each action button once. Resolves to the counters: values that a click both read and changed. */
async function clickActions(sheet: Sheet, { markup, hidden }: Subject): Promise<string[]> {
  const counters: string[] = [];
  for (const button of markup.top.buttons.values()) {
    if (button.type !== "action" || hidden().has(button) || !mayGoOn(sheet, 0.3)) continue;
    const [before, firstCall] = [lowered(sheet.attrs()), sheet.calls.length];
    await sheet.click(`act_${button.name}`);
    const read = sheet.calls
      .slice(firstCall)
      .flatMap(({ name, args: [asked] }) => (name === "getAttrs" && Array.isArray(asked) ? asked : []));
    const changed = [...lowered(sheet.attrs())]
      .filter(([name, value]) => before.get(name) !== value)
      .map(([name]) => name);
    // A click that changes several things mostly works totals out, and those are no entry.
    const [only] = changed.length === 1 ? changed : [];
    if (only && read.includes(only)) counters.push(only);
  }
  return counters;
}

export function fillCharacter(old: Subject): Promise<FilledCharacter> {
  const closed = closedSections(old.elements, old.stylesheet);
  return withCharacter(old, {}, async (sheet) => {
    const typed = new Map<string, string>();
    const unplayed: Stored = {};
    async function fill(owner: Fields, fields: Iterable<Field>, row?: { section: string; id: string }) {
      for (const field of fields) {
        const value = entryFor(field, typed.size + 1);
        if (value === undefined || /^character_(?:avatar|token)$/i.test(field.name)) continue;
        typed.set(fullName(field.name, row).toLowerCase(), value);
        if (mayGoOn(sheet)) await owner.set(field.name, value);
        else unplayed[fullName(field.name, row)] = value;
      }
    }
    const counters = await clickActions(sheet, old);
    await fill(
      sheet,
      [...old.markup.top.fields.values()].filter(({ name }) => !/^repeating_/i.test(name)),
    );
    for (const [section, { fields }] of old.markup.sections) {
      // Roll20 never kept the rows of a section with an underscore.
      if (section.includes("_")) continue;
      const row = closed.has(section) ? sheet.rows(section)[0] : await sheet.addRow(section);
      if (row) await fill(row, fields.values(), { section, id: row.id }).catch(ignoreGoneRow(sheet, section, row.id));
    }
    // Only what the old sheet itself keeps can be lost by the new one.
    const stored = await withCharacter(old, { ...sheet.attrs(), ...unplayed }, (again) => again.attrs());
    const entries = Object.entries(stored).flatMap(([attribute, value]) => {
      const key = attribute.toLowerCase();
      const field = old.names.field(placeOf(key));
      const isCounted = counters.includes(key) && visibleControls(field).some((control) => shows(control, value));
      return typed.get(key) === value || isCounted ? [{ attribute, value, choices: choicesOf(field) }] : [];
    });
    return { stored, entries };
  });
}

/** A worker may delete the row that is being filled, and then there is nothing left in it to lose. */
const ignoreGoneRow = (sheet: Sheet, section: string, id: string) => (error: unknown) => {
  if (sheet.rows(section).some((row) => row.id === id)) throw error;
};
