import { attributeOf, elementsIn, lineOf, type TreeElement, type TreeParent, textOf } from "./tree.ts";

interface Placed {
  /** As spelled, without `attr_`, `act_` or `roll_`. */
  name: string;
  /** The enclosing section in lower case, without `repeating_`. */
  section: string | undefined;
  line: number;
  /** The element's HTML attributes. */
  attributes: Record<string, string>;
}

/** An element named `attr_*`. */
export interface Control extends Placed {
  /** An input's type (`text` if it has none), `select`, `textarea`, or `display` for a span or an image. */
  type: string;
  /** The `value` of an input (`on` for a box without one), a textarea's text, or a select's `selected` option. */
  value: string | undefined;
  checked: boolean;
  /** A disabled text or number input, whose value is a formula. */
  autoCalc: boolean;
  /** Whether a player can change it: not hidden by type, read-only, disabled or a display. */
  editable: boolean;
  /** A select's values. */
  options: string[];
}

export interface Button extends Placed {
  type: "action" | "roll";
  /** A roll button's text for chat. */
  value: string;
}

export interface Fieldset {
  /** As spelled, without `repeating_`. */
  name: string;
  line: number;
}

export const sectionInClass = (classes: string): string | undefined => /(?:^|\s)repeating_(\S+)/.exec(classes)?.[1];

const optionValue = (option: TreeElement): string =>
  attributeOf(option, "value") ?? textOf(option).trim().replace(/\s+/g, " ");

function readControl(element: TreeElement, placed: Placed): Control {
  const { attributes } = placed;
  const tag = element.tagName;
  const type =
    tag === "input" ? attributes.type?.toLowerCase() || "text" : /^(select|textarea)$/.test(tag) ? tag : "display";
  const options = type === "select" ? [...elementsIn(element)].filter(({ tagName }) => tagName === "option") : [];
  const selected = options.findLast((option) => attributeOf(option, "selected") !== undefined);
  const isBox = type === "checkbox" || type === "radio";
  let value = attributes.value ?? (isBox ? "on" : undefined);
  if (type === "select") value = selected && optionValue(selected);
  if (type === "textarea") value = textOf(element);
  return {
    ...placed,
    type,
    value,
    checked: isBox && "checked" in attributes,
    autoCalc: tag === "input" && !isBox && "disabled" in attributes,
    editable: type !== "hidden" && type !== "display" && !("disabled" in attributes || "readonly" in attributes),
    options: options.map(optionValue),
  };
}

export function findControls(tree: TreeParent): { controls: Control[]; buttons: Button[]; fieldsets: Fieldset[] } {
  const controls: Control[] = [];
  const buttons: Button[] = [];
  const fieldsets: Fieldset[] = [];
  const sections = new Map<TreeParent | null, string>();
  for (const element of elementsIn(tree)) {
    const line = lineOf(element);
    const opened = element.tagName === "fieldset" ? sectionInClass(attributeOf(element, "class") ?? "") : undefined;
    if (opened) fieldsets.push({ name: opened, line });
    const section = opened?.toLowerCase() ?? sections.get(element.parentNode);
    if (section) sections.set(element, section);

    const fullName = attributeOf(element, "name") ?? "";
    if (!fullName && element.tagName !== "button") continue;
    const attributes = Object.fromEntries(element.attrs.map(({ name, value }) => [name, value]));
    const placed = { name: fullName.replace(/^(attr|act|roll)_/i, ""), section, line, attributes };
    const type = attributes.type?.toLowerCase();
    if (element.tagName === "button") {
      const works = type === "roll" || (type === "action" && /^act_/i.test(fullName));
      if (works) buttons.push({ ...placed, type, value: attributes.value ?? "" });
    } else if (/^attr_./i.test(fullName)) {
      controls.push(readControl(element, placed));
    }
  }
  return { controls, buttons, fieldsets };
}
