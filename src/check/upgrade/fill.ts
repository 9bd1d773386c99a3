// Fills a character in on the old sheet, with entries that can be told apart wherever they end up.
import type { Fields, Sheet } from "../../harness/api.ts";
import { fullName, type RowAddress } from "../../roll20/names.ts";
import { controlsOf, type Input } from "../playing/controls.ts";
import type { Subject } from "../sheet/subject.ts";
import { closedSections } from "../sheet/visibility.ts";
import { holds, type Stored, visibleControls, withCharacter } from "./character.ts";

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

const choicesOf = ({ offered, type }: Input) => offered.filter((one) => one && (type !== "checkbox" || one !== "0"));

function entryFor(input: Input, serial: number): string | undefined {
  const { at, type, initial, offered } = input;
  if (offered.length > 0)
    return choicesOf(input).findLast((choice) => choice !== initial) ?? (at.checked ? "0" : undefined);
  const isNumeric = /^(?:number|range)$/.test(type) || /^[+-]?\d+(?:\.\d+)?$/.test(initial);
  if (!isNumeric) return `Entry ${serial}.`;
  const [least, most] = [Number(at.attributes.min) || 0, Number(at.attributes.max) || 99];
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
  const { inputs, sections } = controlsOf(old, () => 0);
  return withCharacter(old, {}, async (sheet) => {
    const typed = new Map<string, Omit<Entry, "attribute">>();
    const unplayed: Stored = {};
    async function fill(owner: Fields, row?: RowAddress) {
      for (const input of inputs.filter(({ section }) => section === row?.section)) {
        const value = entryFor(input, typed.size + 1);
        if (value === undefined) continue;
        typed.set(fullName(input.name, row).toLowerCase(), { value, choices: choicesOf(input) });
        if (mayGoOn(sheet)) await owner.set(input.name, value);
        else unplayed[fullName(input.name, row)] = value;
      }
    }
    const counters = await clickActions(sheet, old);
    await fill(sheet);
    for (const section of sections) {
      const row = closed.has(section) ? sheet.rows(section)[0] : await sheet.addRow(section);
      if (row) await fill(row, { section, id: row.id }).catch(ignoreGoneRow(sheet, section, row.id));
    }
    // Only what the old sheet itself keeps can be lost by the new one.
    const stored = await withCharacter(old, { ...sheet.attrs(), ...unplayed }, (again) => again.attrs());
    const entries = Object.entries(stored).flatMap(([attribute, value]) => {
      const key = attribute.toLowerCase();
      const isCounted = counters.includes(key) && visibleControls(old, key).some((control) => holds(control, value));
      const { value: entered, choices = [] } = typed.get(key) ?? {};
      return entered === value || isCounted ? [{ attribute, value, choices }] : [];
    });
    return { stored, entries };
  });
}

/** A worker may delete the row that is being filled, and then there is nothing left in it to lose. */
const ignoreGoneRow = (sheet: Sheet, section: string, id: string) => (error: unknown) => {
  if (sheet.rows(section).some((row) => row.id === id)) throw error;
};
