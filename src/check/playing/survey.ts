import { reference } from "../../roll20/macro/outline.ts";
import type { Button, Control, Field } from "../../roll20/markup/index.ts";
import type { Spot } from "../common/finding.ts";
import { groupBy } from "../common/group-by.ts";
import { lazily } from "../common/lazily.ts";
import type { Place } from "../sheet/names.ts";
import { fieldsBehind } from "../sheet/roll-text.ts";
import type { Subject } from "../sheet/subject.ts";
import { closedSections, isConcealed } from "../sheet/visibility.ts";
import { edit, type Input } from "./controls.ts";
import { type Aftermath, nameIn, type Rewrite } from "./run.ts";
import type { Step } from "./steps.ts";
import { styleTestsIn } from "./switches.ts";

const mostOfAKind = 4;

/** What playing needs to know of a sheet: who listens to what, and what is shown or rolled. */
export class Survey {
  /** The sections to which only a worker adds rows. */
  readonly closedSections: Set<string>;
  readonly #subject: Subject;
  readonly #listeners = new Map<string, Spot>();
  readonly #styleTests = lazily(() => styleTestsIn(this.#subject.stylesheet));
  #called: Set<string> | undefined;
  #rolled: Set<Field> | undefined;

  constructor(subject: Subject) {
    this.#subject = subject;
    this.closedSections = closedSections(subject.elements, subject.stylesheet);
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

  /** The `on` call that hears a step, or the first opening. */
  listenerAt(step: Step | undefined): Spot | undefined {
    return this.#listeners.get(this.#eventFor(step) ?? "");
  }

  /** The same for handlers that were copied from each other, and so have their faults in common. */
  likenessOf(handler: Spot | undefined): string {
    const line = this.#subject.lines()[(handler?.line ?? 0) - 1] ?? "";
    return line.length < 500 ? line.replace(/[\p{L}\d\s_-]+/gu, "") : `${handler?.line}:${handler?.column}`;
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
    const inCode = () => (names.code().match(reference) ?? []).map((value) => ({ value, section: undefined }));
    this.#rolled ??= new Set(
      [...markup.buttons, ...inCode()].flatMap(({ value, section }) => [...fieldsBehind(value, section, names)]),
    );
    const field = names.field(place);
    return field ? this.#rolled.has(field) : this.matters(place);
  }

  /** Whether the stylesheet tests a field, which then opens a panel, and may put the totals out of sight. */
  isSwitch({ section, name }: Input): boolean {
    const field = this.#subject.names.field({ section, name: name.toLowerCase() });
    return field !== undefined && this.#styleTests()(field).length > 0;
  }

  /** What the worker changed in a step, of all that matters, apart from the field that was edited. */
  totalsOf({ step, changes, writes }: Aftermath): Rewrite[] {
    const isTotal = ({ name, place }: Rewrite) => name !== nameIn(step) && writes().has(name) && this.matters(place);
    return [...changes.values()].filter(isTotal);
  }

  /** The first few of the controls of each type that each `on` call hears. */
  fewOfEachHandler<One extends Input | Button>(controls: One[]): One[] {
    const kindOf = (one: One) => `${this.listenerOf(one)?.line}:${this.listenerOf(one)?.column} ${one.type}`;
    return [...groupBy(controls, kindOf).values()].flatMap((kind) => kind.slice(0, mostOfAKind));
  }

  /** The `on` call that hears an edit of an input, or a click on a button. */
  listenerOf(control: Input | Button): Spot | undefined {
    const row = control.section === undefined ? undefined : { section: control.section };
    return this.listenerAt("values" in control ? edit(control, "", row) : { verb: "click", name: control.name, row });
  }
}
