import type { SheetError } from "../../harness/api.ts";
import { defaultOf } from "../../roll20/markup/index.ts";
import { placeOf } from "../playing/shown.ts";
import { placeName } from "../sheet/names.ts";
import type { Subject } from "../sheet/subject.ts";
import { holds, type Stored, visibleControls, withCharacter } from "./character.ts";
import type { Entry } from "./fill.ts";

export interface Opened {
  /** What is stored afterwards, by full name in lower case. */
  values: Map<string, string>;
  errors: SheetError[];
}

/** Each takes an opening of the sheet. Past this many, only an entry that is found word for word counts as moved. */
const mostTrials = 400;

const open = (subject: Subject, stored: Stored): Promise<Opened> =>
  withCharacter(subject, stored, (sheet) => ({
    values: new Map(Object.entries(sheet.attrs()).map(([name, value]) => [name.toLowerCase(), value])),
    errors: [...sheet.errors],
  }));

/** An old character on the new sheet. A migration may reshape a value, so it is traced by changing it and looking again. */
export class Upgrade {
  #trials = 0;

  private constructor(
    readonly subject: Subject,
    readonly stored: Stored,
    readonly opened: Opened,
  ) {}

  static async of(subject: Subject, stored: Stored): Promise<Upgrade> {
    return new Upgrade(subject, stored, await open(subject, stored));
  }

  controlsOf(attribute: string) {
    return visibleControls(this.subject, attribute);
  }

  isShown(attribute: string, value: string): boolean {
    // The journal shows the name, with or without a field.
    return (
      attribute.toLowerCase() === "character_name" ||
      this.controlsOf(attribute).some((control) => holds(control, value))
    );
  }

  /** Opens the same character with one attribute changed. */
  async openWith(attribute: string, value: string): Promise<Opened> {
    if (this.subject.markup.scripts.length > 0 && this.#trials++ < mostTrials)
      return open(this.subject, { ...this.stored, [attribute]: value });
    return { values: new Map(this.opened.values).set(attribute.toLowerCase(), value), errors: [] };
  }

  /** The values that a player can see of each place, whatever ids its rows got. A total is no place for an entry. */
  #view({ values }: Opened, entry: string): Map<string, string> {
    const view = new Map<string, string>();
    for (const [attribute, value] of values) {
      const place = placeOf(attribute);
      const field = this.subject.names.field(place);
      const isHeld = this.controlsOf(attribute).some(
        (control) => holds(control, value) && (control.editable || value === entry),
      );
      if (!field || !isHeld || value === defaultOf(field)) continue;
      view.set(placeName(place), `${view.get(placeName(place)) ?? ""}\n${value}`);
    }
    return view;
  }

  /** Whether a player can tell two openings apart. */
  differ(one: Opened, other: Opened, entry: string): boolean {
    const [first, second] = [this.#view(one, entry), this.#view(other, entry)];
    return first.size !== second.size || [...first].some(([name, value]) => second.get(name) !== value);
  }

  /** A migration knows a choice if it leaves the character otherwise than it does for a value that nobody could pick. */
  async knows(attribute: string, choice: string): Promise<boolean> {
    return this.differ(await this.openWith(attribute, choice), await this.openWith(attribute, "\u2047"), choice);
  }

  /** Whether an entry is still to be seen: where it was, or wherever and however a migration put it. */
  async keeps({ attribute, value, choices }: Entry, otherwise: string): Promise<boolean> {
    const { values } = this.opened;
    if (values.get(attribute.toLowerCase()) === value && this.isShown(attribute, value)) return true;
    const isOwnWords = choices.length === 0 && Number.isNaN(Number(value));
    if (isOwnWords && [...values].some(([name, text]) => text.includes(value) && this.isShown(name, text))) return true;
    // A text field is often where a number is kept, and a migration may move it as one.
    if (isOwnWords && this.controlsOf(attribute).length === 0) {
      const [seven, eight] = [await this.openWith(attribute, "7"), await this.openWith(attribute, "8")];
      if (this.differ(seven, eight, "7")) return true;
    }
    const without = await this.openWith(attribute, otherwise);
    // The other value showing where this one does not is no sign of this one.
    const isUntouched = ({ values: after }: Opened, before: string) => after.get(attribute.toLowerCase()) === before;
    if (isUntouched(without, otherwise) && isUntouched(this.opened, value))
      without.values.set(attribute.toLowerCase(), value);
    return this.differ(this.opened, without, value);
  }
}
