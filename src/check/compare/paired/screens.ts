// Compares what the two sheets show. After the opening it looks only at what was written, and at formulas that call that.
import type { Control } from "../../../roll20/markup/index.ts";
import { fullName, orderedSection, type RowAddress } from "../../../roll20/names.ts";
import { quoted } from "../../common/text.ts";
import { placeOf, shows } from "../../playing/shown.ts";
import { literal } from "../../playing/steps.ts";
import { placeName } from "../../sheet/names.ts";
import type { Counterparts, Watched } from "./counterparts.ts";
import type { Mismatch } from "./moves.ts";
import type { Side } from "./side.ts";

/** `value` is what a test reads, and `look` what a player does. Two cells are alike if either is. */
interface Cell {
  value: string;
  look: string;
}

/** A worker may make rows by the hundred, and then looking at them is most of the work. */
const cellsPerWork = 100;

/** Only the document has what an auto-calc field shows. */
function valueAsCode({ place: { section, name }, old, next }: Watched, index: number): string {
  if (![...old, ...next].some(({ autoCalc }) => autoCalc) || next.every(({ type }) => type === "display"))
    return `sheet${section === undefined ? "" : `.rows(${literal(section)})[${index}]`}.get(${literal(name)})`;
  const row = section === undefined ? "" : `[data-groupname="repeating_${section}" i] > :nth-child(${index + 1}) `;
  return `sheet.document.querySelector(${literal(`${row}input[name="attr_${name}" i]:not([type=hidden])`)}).value`;
}

export class Screens {
  /** By the name of a place, the auto-calc fields that call it. */
  readonly formulas = new Map<string, Set<string>>();
  readonly #counterparts: Counterparts;
  /** By topic, what differed when it was last looked at. That is no news until it changes. */
  readonly #standing = new Map<string, string>();

  constructor(counterparts: Counterparts) {
    this.#counterparts = counterparts;
  }

  /** What differs and did not before, or differs in another way. */
  look(old: Side, next: Side, isOpening: boolean): Mismatch[] {
    const { watched, controls, comparesHidden } = this.#counterparts;
    const sections = new Set(isOpening ? controls.sections : [...old.touched.sections, ...next.touched.sections]);
    const written = isOpening && comparesHidden ? Object.keys(old.sheet.attrs()) : [];
    const names = [...written, ...old.touched.names, ...next.touched.names].filter((name) => !orderedSection(name));
    const places = new Map(names.map(placeOf).map((place) => [placeName(place), place]));
    for (const section of isOpening ? [undefined, ...sections] : sections) {
      const { top, sections: scopes } = old.subject.markup;
      for (const name of (section === undefined ? top : scopes.get(section))?.fields.keys() ?? [])
        places.set(placeName({ section, name }), { section, name });
    }

    const fields = new Set<Watched | undefined>();
    for (const [name, place] of places) {
      const isOlds = () =>
        old.rows(place.section).some((row) => old.sheet.get(fullName(place.name, row)) !== undefined);
      fields.add(
        watched.get(name) ?? (comparesHidden && isOlds() ? { place, old: [], next: [], tests: [] } : undefined),
      );
      for (const caller of this.formulas.get(name) ?? []) fields.add(watched.get(caller));
    }
    const rows = controls.sections.filter((section) => sections.has(section));
    return [
      ...rows.flatMap((section) => this.#ifNews(`rows/${section}`, this.#rows(old, next, section))),
      ...[...fields].flatMap((field) =>
        field ? this.#ifNews(`value/${placeName(field.place)}`, this.#values(old, next, field)) : [],
      ),
    ];
  }

  /** What OLD's auto-calc fields show. */
  calculated(old: Side): string[] {
    const fields = [...this.#counterparts.watched.values()].filter((field) =>
      field.old.some(({ autoCalc }) => autoCalc),
    );
    return fields.map((field) =>
      old
        .rows(field.place.section)
        .map((row) => this.#cell(old, field, field.old, row).value)
        .join(),
    );
  }

  #ifNews(topic: string, found: Omit<Mismatch, "topic"> | undefined): Mismatch[] {
    const state = found ? `${found.old}\n${found.new}` : "";
    if (this.#standing.get(topic) === state) return [];
    this.#standing.set(topic, state);
    return found ? [{ topic, ...found }] : [];
  }

  #rows(old: Side, next: Side, section: string): Omit<Mismatch, "topic"> | undefined {
    const [was, is] = [old.rows(section).length, next.rows(section).length];
    if (was === is) return undefined;
    return {
      complaint: `${quoted(`repeating_${section}`)} has ${was} ${was === 1 ? "row" : "rows"} on OLD, and ${is} on NEW`,
      old: String(was),
      new: String(is),
      assertion: `assert.equal(sheet.rows(${literal(section)}).length, ${was});`,
    };
  }

  #values(old: Side, next: Side, field: Watched): Omit<Mismatch, "topic"> | undefined {
    const { section } = field.place;
    const [rows, others] = [old.rows(section), next.rows(section)];
    // With a row more or fewer, the rest no longer stand side by side.
    if (rows.length !== others.length) return undefined;
    old.charge(Math.floor(rows.length / cellsPerWork));
    for (const [index, row] of rows.entries()) {
      const [was, is] = [this.#cell(old, field, field.old, row), this.#cell(next, field, field.next, others[index])];
      if (was.value === is.value || old.withoutIds(was.look) === next.withoutIds(is.look)) continue;
      const where = section === undefined ? "" : ` in row ${index + 1}`;
      return {
        complaint: `${quoted(placeName(field.place))}${where} is ${quoted(was.value)} on OLD, and ${quoted(is.value)} on NEW`,
        old: old.withoutIds(was.value),
        new: next.withoutIds(is.value),
        line: field.next[0]?.line,
        assertion: `assert.equal(${valueAsCode(field, index)}, ${literal(was.value)});`,
      };
    }
    return undefined;
  }

  #cell(side: Side, { place, tests }: Watched, controls: Control[], row: RowAddress | undefined): Cell {
    const stored = side.sheet.get(fullName(place.name, row)) ?? "";
    const follow = (name: string) => {
      const called = placeName(placeOf(name));
      this.formulas.set(called, (this.formulas.get(called) ?? new Set()).add(placeName(place)));
    };
    const formulas = new Set(controls.filter(({ autoCalc }) => autoCalc).map(({ value = "" }) => value));
    if (formulas.size > 0) {
      const results = Array.from(formulas, (formula) => side.calculate(formula, row, follow));
      const all = controls.some((control) => shows(control, stored)) && !formulas.has(stored) ? [stored] : [];
      const value = [...new Set([...results, ...all])].join(", ");
      return { value, look: value };
    }
    if (this.#counterparts.comparesHidden) return { value: stored, look: stored };
    if (tests.length > 0) return { value: stored, look: tests.map((test) => test(stored)).join() };
    return { value: stored, look: controls.some((control) => shows(control, stored)) ? stored : "" };
  }
}
