// The screen's side of `$20` and `populateListOptions`.
import type { Call } from "../api.ts";
import type { PointerWatch } from "../host/view-effects.ts";

const heardAs: Record<string, string[]> = {
  click: ["click"],
  change: ["change"],
  mouseenter: ["mouseenter", "hover"],
  mouseleave: ["mouseleave", "hover"],
};

/** A selector that the browser cannot read matches nothing. */
function trying<Found>(search: () => Found): Found | undefined {
  try {
    return search();
  } catch {
    return undefined;
  }
}

export const attributesOf = (element: Element): Record<string, string> =>
  Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value]));

function populate(list: Element, { optionsArray, overwrite = true }: Record<string, unknown>): void {
  if (overwrite) list.replaceChildren();
  for (const item of Array.isArray(optionsArray) ? optionsArray : []) {
    const { label, value = label, selected } = Object(item);
    const option = list.ownerDocument.createElement("option");
    list.append(Object.assign(option, { value, textContent: label ?? value, defaultSelected: Boolean(selected) }));
  }
}

/** Returns the lists that were given new options. */
export function applyEffect(root: Element, { name, args }: Call): Element[] {
  const selector = String(name === "$20" ? args[0] : Object(args[0]).elemSelector);
  const elements = [...(trying(() => root.querySelectorAll(selector)) ?? [])];
  if (name !== "$20") {
    const lists = elements.filter((element) => element.matches("select, datalist"));
    for (const list of lists) populate(list, Object(args[0]));
    return lists;
  }
  const force = { addClass: true, removeClass: false }[String(args[1])];
  for (const className of String(args[2] ?? "").match(/\S+/g) ?? []) {
    for (const { classList } of elements) classList.toggle(className, force ?? !classList.contains(className));
  }
  return [];
}

export function watchPointer(
  root: Element,
  watches: Map<number, PointerWatch>,
  tell: (handler: number, details: Record<string, unknown>) => void,
): void {
  function hear(event: Event): void {
    const target = event.target as Element;
    for (const { selector, event: name, handler } of watches.values()) {
      const element = heardAs[event.type]?.includes(name) && trying(() => target.closest(selector));
      if (!element || (event.type.startsWith("mouse") && element !== target)) continue;
      const { altKey, shiftKey, ctrlKey, pageX, pageY } = event as MouseEvent;
      const htmlAttributes = { ...attributesOf(element), tagName: element.localName };
      tell(handler, { htmlAttributes, altKey, shiftKey, ctrlKey, pageX, pageY });
    }
  }
  // Captured, because entering and leaving do not bubble.
  for (const type of Object.keys(heardAs)) root.addEventListener(type, hear, true);
}
