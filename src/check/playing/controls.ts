import { chatTextOf } from "../../harness/host/tabletop.ts";
import {
  attributeOf,
  type Button,
  type Control,
  columnOf,
  defaultOf,
  elementsIn,
  lineOf,
  type Markup,
  type TreeElement,
  textOf,
} from "../../roll20/markup/index.ts";
import { isImageAttribute } from "../../roll20/names.ts";
import { placeName } from "../sheet/names.ts";
import type { Subject } from "../sheet/subject.ts";
import { has } from "../sheet/tree.ts";
import { isChoice } from "../sheet/visibility.ts";
import type { RowHandle, Step } from "./steps.ts";

/** A field that a player can change, with the values to give it. The first and the last are ordinary ones. */
export interface Input {
  section: string | undefined;
  name: string;
  /** The first of its controls that a player can use. */
  at: Control;
  type: string;
  isTyped: boolean;
  initial: string;
  /** Every value of its lists and boxes, or none for a field that is typed in. */
  offered: string[];
  values: string[];
}

/** The editable fields, buttons and sections of a sheet, in the order of its HTML. */
export interface Controls {
  inputs: Input[];
  actions: Button[];
  rolls: Button[];
  sections: string[];
}

const mostChoices = 6;

/** Finds the words that are typed and dropped, in whatever a worker makes of them. */
export const madeUpWords = /sword/i;

function typedValues({ type, attributes }: Control, initial: string): string[] {
  const bound = (text: string | undefined, otherwise: number) =>
    Number.isFinite(Number.parseFloat(text ?? "")) ? Number.parseFloat(text ?? "") : otherwise;
  const within = (n: number) =>
    String(Math.min(Math.max(n, bound(attributes.min, -Infinity)), bound(attributes.max, Infinity)));
  const [first, last] = within(3) === initial ? [within(2), within(3)] : [within(3), within(2)];
  if (type === "range") return [first, last];
  const step = Number(attributes.step === "any" ? 0.1 : attributes.step);
  if (type === "number") return [first, "", within(0), ...(step % 1 ? [within(1 + step)] : []), last];
  const isNumeric = initial !== "" && Number.isFinite(Number(initial));
  return type === "textarea"
    ? ["Sword", "", first]
    : isNumeric
      ? [first, "", "+2", "Sword", last]
      : [first, "", "Sword", "+2", last];
}

/** By its line and column, what each list offers. An option with no value stores its text, which may be translated. */
function optionsIn({ elements, words = {} }: Subject): Map<string, string[]> {
  const translations = new Map<unknown, string>(Object.entries(words));
  const storedBy = (option: TreeElement) =>
    attributeOf(option, "value") ??
    (translations.get(attributeOf(option, "data-i18n")) ?? textOf(option)).trim().replace(/\s+/g, " ");
  const isOffered = (element: TreeElement) => element.tagName === "option" && !has(element, "disabled");
  const lists = elements.filter(({ tagName }) => tagName === "select");
  return new Map(
    lists.map((list) => [`${lineOf(list)}:${columnOf(list)}`, [...elementsIn(list)].filter(isOffered).map(storedBy)]),
  );
}

function choicesOf({ type, value = "", line, column }: Control, lists: Map<string, string[]>): string[] {
  return lists.get(`${line}:${column}`) ?? (type === "checkbox" ? [value, "0"] : [value]);
}

function someChoices(offered: string[], initial: string, random: () => number): string[] {
  const others = offered.filter((value) => value !== initial);
  while (others.length > mostChoices) others.splice(Math.floor(random() * others.length), 1);
  return offered.includes(initial) && others.length > 0 ? [...others, initial] : others;
}

export function controlsOf(subject: Subject, random: () => number): Controls {
  const { markup, hidden } = subject;
  const lists = optionsIn(subject);
  // Roll20 cannot keep the rows of a section with an underscore, nor tell such a name outside a row from a row's.
  const sections = [...markup.sections.keys()].filter((section) => !section.includes("_"));
  const isPlayable = ({ section, name }: Control | Button) =>
    section === undefined ? !/^repeating_/i.test(name) && !isImageAttribute(name) : sections.includes(section);
  const inputs = [markup.top, ...markup.sections.values()]
    .flatMap(({ fields }) => [...fields.values()])
    .flatMap((field) => {
      const controls = field.controls.filter(
        (control) => control.editable && !hidden().has(control) && isPlayable(control),
      );
      const [first] = controls;
      if (!first) return [];
      const initial = defaultOf(field) ?? "";
      // A text field that mirrors a list is there to show the choice, or to carry it to a roll.
      const typed = controls.some(({ type }) => type === "select") ? undefined : controls.find((one) => !isChoice(one));
      const offered = typed ? [] : [...new Set(controls.filter(isChoice).flatMap((one) => choicesOf(one, lists)))];
      const values = typed ? typedValues(typed, initial) : someChoices(offered, initial, random);
      const isTyped = controls.some(({ type }) => /^(?:text|number|textarea)$/.test(type));
      const { section, type } = first;
      return values.length > 0
        ? [{ section, name: field.name, at: first, type, isTyped, initial, offered, values }]
        : [];
    });
  const buttons = markup.buttons.filter((button) => !("disabled" in button.attributes) && isPlayable(button));
  return {
    inputs: inputs.sort((a, b) => a.at.line - b.at.line),
    actions: buttons.filter((button) => button.type === "action" && button.name && !hidden().has(button)),
    rolls: buttons.filter(({ type }) => type === "roll"),
    sections,
  };
}

export const nameOf = ({ section, name }: Input): string => placeName({ section, name: name.toLowerCase() });

export const edit = ({ name, at }: Input, value: string, row?: RowHandle): Step => ({
  verb: "set",
  name,
  value,
  row,
  at,
});

/** What sets an action button apart from others of its name, as far as a worker can tell. */
export const marksOf = ({ attributes }: Button): string =>
  JSON.stringify(Object.entries(attributes).filter(([name]) => /^(?:value|id|data-(?!i18n).*)$/.test(name)));

/** Clicks a button by its name. If the name would call another, it sends the button's own text or event. */
export function press(button: Button, markup: Markup, row?: RowHandle): Step {
  const { type, name, value, section, attributes } = button;
  const buttons = (section === undefined ? markup.top : markup.sections.get(section))?.buttons;
  const called = buttons?.get(`act_${name.toLowerCase()}`) ?? buttons?.get(`roll_${name.toLowerCase()}`);
  if (called === button || (type === "action" && called && marksOf(called) === marksOf(button)))
    return { verb: "click", name, row, at: button };
  return type === "action"
    ? { verb: "click", name, row, at: button, htmlAttributes: { ...attributes, tagName: "button" } }
    : { verb: "send", text: chatTextOf(value), row, at: button };
}
