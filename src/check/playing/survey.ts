import type { SheetError } from "../../harness/api.ts";
import type { Button, Control, Field } from "../../roll20/markup/index.ts";
import type { Flaw, Spot } from "../common/finding.ts";
import type { Place } from "../sheet/names.ts";
import { fieldsBehind, reference } from "../sheet/roll-text.ts";
import type { Subject } from "../sheet/subject.ts";
import { closedSections, isConcealed } from "../sheet/visibility.ts";
import type { Step } from "./steps.ts";

/** What playing needs to know of a sheet: who listens to what, what is shown, and what each roll reads. */
export class Survey {
  /** The messages of the errors that loading alone gives. */
  readonly loadErrors: Set<string>;
  /** The sections to which only a worker adds rows. */
  readonly closedSections: Set<string>;
  readonly #subject: Subject;
  readonly #listeners = new Map<string, Spot>();
  readonly #readingFlaws: Flaw[];
  #called: Set<string> | undefined;
  #rolled: Set<Field> | undefined;

  constructor(subject: Subject, readingFlaws: Flaw[]) {
    this.#subject = subject;
    this.#readingFlaws = readingFlaws;
    this.closedSections = closedSections(subject.elements, subject.stylesheet);
    this.loadErrors = new Set(subject.worker.errors.map(({ message }) => message));
    this.learn(subject.worker.listeners);
  }

  /** Some sheets add listeners as they open. */
  learn(listeners: Subject["worker"]["listeners"]): void {
    for (const listener of listeners) if (!this.hears(listener.event)) this.#listeners.set(listener.event, listener);
  }

  hears(event: string): boolean {
    return this.#listeners.has(event);
  }

  #eventFor(step: Step | undefined): string | undefined {
    const section = step?.row && `repeating_${step.row.section}`;
    const name = step && "name" in step ? step.name.toLowerCase() : "";
    const inRow = section ? `${section}:` : "";
    const events: Partial<Record<Step["verb"], string[]>> = {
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
    };
    return events[step?.verb ?? "reopen"]?.find((event) => this.#listeners.has(event));
  }

  isHeard(step: Step): boolean {
    return this.#eventFor(step) !== undefined;
  }

  /** The `on` call that hears a step, or the first opening. */
  listenerAt(step: Step | undefined): Spot | undefined {
    return this.#listeners.get(this.#eventFor(step) ?? "");
  }

  fieldAt(place: Place): Spot | undefined {
    return this.#subject.names.field(place)?.controls[0];
  }

  /** Whether a player can read the value itself; a box or a list shows nothing of a value that it does not offer. */
  isShown(place: Place): boolean {
    const isReadable = (control: Control) =>
      /^(?:text|number|textarea|display)$/.test(control.type) && !control.autoCalc && !isConcealed(control);
    return this.#subject.names.field(place)?.controls.some(isReadable) ?? false;
  }

  /** Whether a wrong value would reach the player, in a field or through a roll or formula. */
  matters(place: Place): boolean {
    this.#called ??= new Set(
      Array.from(this.#subject.markup.body.matchAll(reference), ([, name = ""]) =>
        name.toLowerCase().replace("|max", ""),
      ),
    );
    return this.isShown(place) || this.#called.has(place.name);
  }

  /** Whether a roll of a button or of the worker calls the attribute, itself or through others. */
  isRolled(place: Place): boolean {
    const { markup, names } = this.#subject;
    const rolls = [
      ...markup.buttons,
      ...(names.code().match(reference) ?? []).map((value) => ({ value, section: undefined })),
    ];
    this.#rolled ??= new Set(rolls.flatMap(({ value, section }) => [...fieldsBehind(value, section, names)]));
    const field = names.field(place);
    return field ? this.#rolled.has(field) : this.matters(place);
  }

  /** The fields that a roll reads, itself or through the formulas that they start with. */
  fieldsRead({ value, section }: Button): Place[] {
    const found = new Map<Field, Place>();
    const texts = [value];
    for (const text of texts) {
      for (const [, written = ""] of text.matchAll(reference)) {
        const name = written.toLowerCase().replace("|max", "");
        const place = [
          { section, name },
          { section: undefined, name },
        ].find((candidate) => this.#subject.names.field(candidate));
        const field = place && this.#subject.names.field(place);
        if (!field || found.has(field)) continue;
        found.set(field, place);
        texts.push(field.controls.find((control) => control.value)?.value ?? "");
      }
    }
    return [...found.values()];
  }

  /** Whether reading has already said why a roll fails. */
  explains({ fault, message: cause }: SheetError, roll: Spot | undefined): boolean {
    const name = /"([^"]*)"|@\{[^{}]*\}/.exec(cause);
    return this.#readingFlaws.some(({ rule, message, at }) => {
      if (rule === "roll-syntax") return at === roll;
      if (rule === "unknown-attribute") return fault === "attribute" && message.startsWith(`"${name?.[0]}"`);
      return (
        rule === "roll-template" &&
        fault === "template" &&
        (message.includes(`"${name?.[1]}"`) || message.includes(`:${name?.[1]}}`))
      );
    });
  }
}
