import { attributeOf, columnOf, elementsIn, lineOf, type TreeElement, type TreeParent, textOf } from "./tree.ts";

interface Placed {
  /** As spelled, without `attr_`, `act_` or `roll_`. */
  name: string;
  /** The enclosing section in lower case, without `repeating_`. */
  section: string | undefined;
  line: number;
  column: number;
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
  /** What each of those shows. */
  optionTexts: string[];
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
  column: number;
}

/** An element that a compendium page can be dropped on. */
export interface DropTarget {
  section: string | undefined;
  classes: string[];
  /** Its controls that have `accept`, in document order. Those of rows inside it are the rows' own. */
  controls: Control[];
}

/** An HTML attribute that Roll20 may or may not keep. */
export const isExtraAttribute = (name: string): boolean => /^(?:data-(?!i18n).*|tabindex|style)$/.test(name);

export const sectionInClass = (classes: string): string | undefined => /(?:^|\s)repeating_(\S+)/.exec(classes)?.[1];

const optionText = (option: TreeElement): string => textOf(option).trim().replace(/\s+/g, " ");

const optionValue = (option: TreeElement): string => attributeOf(option, "value") ?? optionText(option);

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
    optionTexts: options.map(optionText),
  };
}

export interface Contents {
  controls: Control[];
  buttons: Button[];
  fieldsets: Fieldset[];
  dropTargets: DropTarget[];
}

/** What an element is inside of. */
interface Enclosure {
  section: string | undefined;
  targets: DropTarget[];
}

export const dropClass = /(?:^|\s)(?:sheet-)?compendium-drop-target(?:\s|$)/;

/** Notes the section or drop target that an element opens, and returns what encloses its children. */
function enter(element: TreeElement, outer: Enclosure, { fieldsets, dropTargets }: Contents): Enclosure {
  const classes = attributeOf(element, "class") ?? "";
  const name = element.tagName === "fieldset" ? sectionInClass(classes) : undefined;
  if (name) {
    fieldsets.push({ name, line: lineOf(element), column: columnOf(element) });
    return { section: name.toLowerCase(), targets: [] };
  }
  if (!dropClass.test(classes)) return outer;
  const names = classes.split(/\s+/).map((spelled) => spelled.replace(/^sheet-/, ""));
  const target = { section: outer.section, classes: names, controls: [] };
  dropTargets.push(target);
  return { ...outer, targets: [...outer.targets, target] };
}

export function findControls(tree: TreeParent): Contents {
  const contents: Contents = { controls: [], buttons: [], fieldsets: [], dropTargets: [] };
  const top: Enclosure = { section: undefined, targets: [] };
  const enclosures = new Map<TreeParent | null, Enclosure>();
  for (const element of elementsIn(tree)) {
    const enclosure = enter(element, enclosures.get(element.parentNode) ?? top, contents);
    if (enclosure !== top) enclosures.set(element, enclosure);

    const fullName = attributeOf(element, "name") ?? "";
    if (!fullName && element.tagName !== "button") continue;
    const attributes = Object.fromEntries(element.attrs.map(({ name, value }) => [name, value]));
    const name = fullName.replace(/^(attr|act|roll)_/i, "");
    const placed = { name, section: enclosure.section, line: lineOf(element), column: columnOf(element), attributes };
    const type = attributes.type?.toLowerCase();
    if (element.tagName === "button") {
      const works = type === "roll" || (type === "action" && /^act_/i.test(fullName));
      if (works) contents.buttons.push({ ...placed, type, value: attributes.value ?? "" });
    } else if (/^attr_./i.test(fullName)) {
      const control = readControl(element, placed);
      contents.controls.push(control);
      for (const target of attributes.accept ? enclosure.targets : []) target.controls.push(control);
    }
  }
  return contents;
}
