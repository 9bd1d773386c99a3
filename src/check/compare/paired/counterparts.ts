// Finds each control of OLD's on NEW, and notes those that a player would miss there.
import type { Button, Control } from "../../../roll20/markup/index.ts";
import type { Spot } from "../../common/finding.ts";
import { groupBy } from "../../common/group-by.ts";
import { quoted } from "../../common/text.ts";
import { type Controls, controlsOf, type Input, marksOf, press } from "../../playing/controls.ts";
import { controlsOnScreen } from "../../playing/shown.ts";
import type { Step } from "../../playing/steps.ts";
import { literal } from "../../playing/steps.ts";
import { type StyleTest, styleTestsIn } from "../../playing/switches.ts";
import { type Place, placeName } from "../../sheet/names.ts";
import type { Subject } from "../../sheet/subject.ts";
import type { Mismatch } from "./moves.ts";

/** A field whose value is compared, with the controls that show it on each sheet. */
export interface Watched {
  place: Place;
  old: Control[];
  next: Control[];
  /** For a field that shows only through the stylesheet. */
  tests: StyleTest[];
}

const spotKey = (at: Spot | undefined) => `${at?.line}:${at?.column}`;

export const nameOf = ({ section, name }: Place): string => placeName({ section, name: name.toLowerCase() });

export const buttonName = (button: Button): string => nameOf({ ...button, name: button.name || `line-${button.line}` });

/** The name of the last field before a button, which tells apart those that have nothing else to go by. */
function neighbourOf({ line, column }: Button, { markup }: Subject): string | undefined {
  return markup.controls
    .findLast((control) => control.type !== "hidden" && (control.line - line || control.column - column) < 0)
    ?.name.toLowerCase();
}

/** Buttons may share a name or have none, and a port may turn one kind into the other. The surest likeness goes first. */
function pairButtons(buttons: Button[], others: Button[], old: Subject, next: Subject): Map<Button, Button> {
  const likenesses: ((button: Button, subject: Subject) => string | false | undefined)[] = [
    (button) => `${button.name.toLowerCase()} ${button.type} ${marksOf(button)}`,
    ({ name }) => name.toLowerCase(),
    ({ value }) => value,
    neighbourOf,
    (button, subject) => (subject === next || !button.name) && "unnamed",
  ];
  const pairs = new Map<Button, Button>();
  for (const likeness of likenesses) {
    const taken = new Set(pairs.values());
    const keyOf = (button: Button, subject: Subject) => {
      const key = likeness(button, subject);
      return key ? `${button.section} ${key}` : undefined;
    };
    const left = buttons.filter((button) => !pairs.has(button));
    const free = groupBy(left.length > 0 ? others.filter((other) => !taken.has(other)) : [], (other) =>
      keyOf(other, next),
    );
    free.delete(undefined);
    for (const button of left) {
      const twin = free.get(keyOf(button, old))?.shift();
      if (twin) pairs.set(button, twin);
    }
  }
  return pairs;
}

/** A difference in the markup. Its test looks for an element that OLD has. */
function lacking(topic: string, complaint: string, section: string | undefined, selector: string): Mismatch {
  const within = section === undefined ? "" : `fieldset[class*="repeating_${section}" i] `;
  const assertion = `assert.ok(sheet.document.querySelector(${literal(within + selector)}));`;
  return { topic, complaint, old: "there", new: "missing", assertion };
}

const named = (name: string) => `[name=${literal(name)} i]`;

/** Where a test finds a roll button that has no name of its own. */
function inDocument(button: Button, { markup }: Subject) {
  const name = button.attributes.name?.toLowerCase();
  const isLike = ({ type, section, attributes }: Button) =>
    type === "roll" && section === button.section && (name === undefined || attributes.name?.toLowerCase() === name);
  const selector = `button[type=roll]${name === undefined ? "" : named(name)}`;
  return { selector, index: markup.buttons.filter(isLike).indexOf(button) };
}

export class Counterparts {
  /** OLD's controls, as far as NEW has them. */
  readonly controls: Controls;
  /** By the name of the place. */
  readonly watched = new Map<string, Watched>();
  readonly missing: Mismatch[] = [];
  readonly #buttons: Map<string, { own: Button; twin: Button }>;

  constructor(
    readonly old: Subject,
    readonly next: Subject,
    /** Whether hidden attributes are compared too. */
    readonly comparesHidden: boolean,
  ) {
    const [own, theirs] = [controlsOf(old, () => 0), controlsOf(next, () => 0)];
    const sections = own.sections.filter((section) => theirs.sections.includes(section));
    for (const section of own.sections.filter((name) => !sections.includes(name))) {
      const complaint = `NEW has no section ${quoted(`repeating_${section}`)}`;
      this.missing.push(
        lacking(`section/${section}`, complaint, undefined, `[data-groupname="repeating_${section}" i]`),
      );
    }
    const isKept = ({ section }: Place) => section === undefined || sections.includes(section);
    this.#watchFields([undefined, ...sections]);
    const inputs = new Map(theirs.inputs.map((input) => [nameOf(input), input]));
    const buttons = [...own.rolls, ...own.actions].filter(isKept);
    const pairs = pairButtons(buttons, [...theirs.rolls, ...theirs.actions], old, next);
    this.#buttons = new Map(Array.from(pairs, ([button, twin]) => [spotKey(button), { own: button, twin }]));
    this.#noteLostButtons(buttons, pairs);
    this.controls = {
      sections,
      inputs: own.inputs.filter(isKept).flatMap((input) => this.#shared(input, inputs.get(nameOf(input))) ?? []),
      actions: own.actions.filter((button) => pairs.has(button)),
      rolls: own.rolls.filter((button) => pairs.has(button)),
    };
  }

  /** The button at this place in OLD, and its like in NEW. */
  buttonsAt(at: Spot | undefined) {
    return this.#buttons.get(spotKey(at));
  }

  /** One of OLD's steps as NEW takes it, if it can. */
  onNext(step: Step): Step | undefined {
    if (step.row && !this.controls.sections.includes(step.row.section)) return undefined;
    if (step.verb === "click" || step.verb === "send") {
      const { own, twin } = this.buttonsAt(step.at) ?? {};
      // An accepted difference may have been found on another OLD.
      if (step.verb === "click" && own?.name !== step.name) return undefined;
      const pressed = twin && press(twin, this.next.markup, step.row);
      return twin && pressed?.verb === "send" ? { ...pressed, button: inDocument(twin, this.next) } : pressed;
    }
    const section = step.row?.section;
    if (step.verb === "set") return this.watched.has(nameOf({ section, name: step.name })) ? step : undefined;
    if (step.verb !== "drop") return step;
    const targets = this.next.markup.dropTargets.filter((one) => one.section === section && one.controls.length > 0);
    const isNamed = targets.some(({ classes }) => classes.includes(step.target ?? ""));
    // With no target, a drop on NEW does nothing, as a click on bare sheet does.
    return targets.length === 0 ? { verb: "send", text: "" } : { ...step, target: isNamed ? step.target : undefined };
  }

  #watchFields(sections: (string | undefined)[]): void {
    const [testsOf, testsOnNext] = [styleTestsIn(this.old.stylesheet), styleTestsIn(this.next.stylesheet)];
    for (const section of sections) {
      const { top, sections: scopes } = this.old.markup;
      for (const [name, field] of (scopes.get(section ?? "") ?? top).fields) {
        const place = { section, name };
        const twin = this.next.names.field(place);
        const [old, next] = [controlsOnScreen(this.old, place), controlsOnScreen(this.next, place)];
        const tests = old.length === 0 && twin && testsOnNext(twin).length > 0 ? testsOf(field) : [];
        if (old.length > 0 && next.length === 0) {
          const complaint = `NEW does not show ${quoted(placeName(place))}`;
          const selector = `${named(`attr_${name}`)}:not([type=hidden], [hidden])`;
          this.missing.push(lacking(`field/${placeName(place)}`, complaint, section, selector));
        } else if (old.length > 0 || tests.length > 0) this.watched.set(placeName(place), { place, old, next, tests });
      }
    }
  }

  /** An input with only what can be entered on both sheets. */
  #shared(input: Input, twin: Input | undefined): Input | undefined {
    const [name, selector] = [nameOf(input), named(`attr_${input.name}`)];
    const note = (complaint: string, more: string) =>
      this.missing.push({
        ...lacking(`field/${name}`, complaint, input.section, more),
        new: complaint,
        line: twin?.at.line,
      });
    if (!this.watched.has(name)) return undefined;
    if (!twin || (input.offered.length === 0 && twin.offered.length > 0)) {
      const how = twin ? "type in" : "change";
      note(
        `A player can ${how} ${quoted(name)} on OLD, and not on NEW`,
        `${selector}:read-write, ${selector}:enabled:is(select, [type=checkbox], [type=radio])`,
      );
      return undefined;
    }
    const lost = input.offered.filter((value) => twin.offered.length > 0 && !twin.offered.includes(value));
    const value = `[value=${literal(lost[0])}]`;
    if (lost.length > 0)
      note(
        `NEW does not offer ${lost.map(quoted).join(", ")} for ${quoted(name)}`,
        `:is(${selector}${value}, ${selector} ${value})`,
      );
    const offered = input.offered.filter((choice) => !lost.includes(choice));
    return lost.length > 0 && offered.length === 0 ? undefined : { ...input, offered };
  }

  /** A roll button's name counts too, since that is what a player's macro bar calls. */
  #noteLostButtons(buttons: Button[], pairs: Map<Button, Button>): void {
    const names = new Set(this.next.markup.buttons.map(buttonName));
    for (const button of buttons) {
      const [name, { name: written }] = [buttonName(button), button.attributes];
      const isRenamed = /^roll_./i.test(written ?? "") && !names.has(name);
      if (pairs.has(button) && !isRenamed) continue;
      const complaint = `NEW has no button for ${written ? quoted(written) : "the one"} on line ${button.line} of OLD`;
      const selector = written ? named(written) : `[value=${literal(button.value)}]`;
      this.missing.push(lacking(`button/${name}`, complaint, button.section, `button${selector}`));
    }
  }
}
