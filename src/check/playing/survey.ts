import type { Button, Control, Field } from "../../harness/markup/index.ts";
import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { isConcealed } from "../visibility.ts";
import type { Place, Step } from "./steps.ts";

const reference = /@\{([^|{}]+)(?:\|max)?\}/g;

/** What playing needs to know of a sheet: who listens to what, what is shown, and what each roll reads. */
export class Survey {
  /** The messages of the errors that loading alone gives. */
  readonly loadErrors: Set<string>;
  readonly #subject: Subject;
  readonly #templateFaults: Fault[];
  readonly #listeners = new Map<string, number | undefined>();
  #rolled: Set<string> | undefined;

  constructor(subject: Subject, readingFaults: Fault[]) {
    this.#subject = subject;
    this.#templateFaults = readingFaults.filter(({ rule }) => rule === "roll-template");
    this.loadErrors = new Set(subject.worker.errors.map(({ message }) => message));
    this.learn(subject.worker.listeners);
  }

  /** Some sheets add listeners as they open. */
  learn(listeners: Subject["worker"]["listeners"]): void {
    for (const { event, line } of listeners) if (!this.#listeners.has(event)) this.#listeners.set(event, line);
  }

  #eventFor(step: Step | undefined): string | undefined {
    const section = step?.row && `repeating_${step.row.section}`;
    const name = step && "name" in step ? step.name.toLowerCase() : "";
    const inRow = section ? `${section}:` : "";
    const events = {
      reopen: ["sheet:opened"],
      set: [
        `change:${inRow}${name}`,
        `change:${section}`,
        `change:${name}`,
        `change:${inRow}${name.replace(/_max$/, "")}`,
      ],
      click: [`clicked:${inRow}${name}`],
      doubleClick: [`clicked:${inRow}${name}`],
      remove: [`remove:${section}`],
      reorder: [`change:_reporder:${step?.row?.section}`],
      addRow: [],
      send: [],
      waitForRoll: [],
    };
    return events[step?.verb ?? "reopen"].find((event) => this.#listeners.has(event));
  }

  isHeard(step: Step): boolean {
    return this.#eventFor(step) !== undefined;
  }

  /** The line of the `on` call that hears a step, or the first opening. */
  listenerLine(step: Step | undefined): number | undefined {
    return this.#listeners.get(this.#eventFor(step) ?? "");
  }

  #field({ section, name }: Place): Field | undefined {
    const { top, sections } = this.#subject.markup;
    return (section === undefined ? top : sections.get(section))?.fields.get(name);
  }

  fieldLine(place: Place): number | undefined {
    return this.#field(place)?.controls[0]?.line;
  }

  /** Whether a player can read the value itself; a box or a list shows nothing of a value that it does not offer. */
  isShown(place: Place): boolean {
    const isReadable = (control: Control) =>
      /^(?:text|number|textarea|display)$/.test(control.type) && !control.autoCalc && !isConcealed(control);
    return this.#field(place)?.controls.some(isReadable) ?? false;
  }

  /** Whether a wrong value would reach the player, in a field or through a roll or formula. */
  matters(place: Place): boolean {
    this.#rolled ??= new Set(
      Array.from(this.#subject.markup.body.matchAll(reference), ([, name = ""]) => name.toLowerCase()),
    );
    return this.isShown(place) || this.#rolled.has(place.name);
  }

  /** The fields that a roll reads, itself or through the formulas that they start with. */
  fieldsRead({ value, section }: Button): Place[] {
    const found = new Map<Field, Place>();
    const texts = [value];
    for (const text of texts) {
      for (const [, written = ""] of text.matchAll(reference)) {
        const name = written.toLowerCase();
        const place = [
          { section, name },
          { section: undefined, name },
        ].find((candidate) => this.#field(candidate));
        const field = place && this.#field(place);
        if (!field || found.has(field)) continue;
        found.set(field, place);
        texts.push(field.controls.find((control) => control.value)?.value ?? "");
      }
    }
    return [...found.values()];
  }

  isKnownTemplateFault(cause: string): boolean {
    const name = /"([^"]*)"/.exec(cause)?.[1];
    return this.#templateFaults.some(({ message }) => message.includes(`"${name}"`) || message.includes(`:${name}}`));
  }
}
