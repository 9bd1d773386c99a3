import { fullName, isImageAttribute, type RowAddress } from "../../roll20/names.ts";
import type { Character } from "../host/character.ts";
import type { Host } from "../host/host.ts";
import { wordsFor } from "./translate.ts";

interface Binding {
  element: Element;
  /** The attribute's full name. */
  name: string;
  row: RowAddress | undefined;
  formula: string | undefined;
  /** The lower-case names whose change it must show. */
  keys: Set<string>;
  /** The value that it last showed. */
  shown?: string | undefined;
}

// Elements come from another window, so `instanceof` would not know them.
const isInput = (element: Element): element is HTMLInputElement => element.localName === "input";
const isSelect = (element: Element): element is HTMLSelectElement => element.localName === "select";
const isTextarea = (element: Element): element is HTMLTextAreaElement => element.localName === "textarea";
const isBox = (element: Element): boolean => isInput(element) && ["checkbox", "radio"].includes(element.type);

export const namedElements = (root: ParentNode): Element[] =>
  [...root.querySelectorAll("[name]")].filter(
    (element) => element.localName !== "button" && /^attr_./i.test(element.getAttribute("name") ?? ""),
  );

/** Keeps the elements named `attr_*` showing their attributes. */
export class FieldBindings {
  readonly #host: Host;
  readonly #character: Character;
  readonly #byKey = new Map<string, Set<Binding>>();
  readonly #byElement = new WeakMap<EventTarget, Binding>();

  constructor(host: Host, character: Character) {
    this.#host = host;
    this.#character = character;
  }

  /** Returns what undoes it. */
  bind(elements: Element[], row?: RowAddress): () => void {
    const bindings = elements.map((element) => {
      const name = fullName((element.getAttribute("name") ?? "").slice("attr_".length), row);
      const isAutoCalc = isInput(element) && element.disabled && !isBox(element) && element.type !== "hidden";
      const formula = isAutoCalc ? (element.getAttribute("value") ?? "") : undefined;
      const binding = { element, name, row, formula, keys: new Set<string>() };
      // Radios that shared a name would be one group across all the rows.
      const isRadio = isInput(element) && element.type === "radio";
      if (row && (isRadio || this.#host.quirks.rowNamesRewritten)) element.setAttribute("name", `attr_${name}`);
      if (isInput(element) && isImageAttribute(name)) element.disabled = true;
      this.#byElement.set(element, binding);
      this.#follow(binding, name);
      this.#show(binding);
      return binding;
    });
    return () => {
      for (const binding of bindings) {
        for (const key of binding.keys) this.#byKey.get(key)?.delete(binding);
      }
    };
  }

  refresh(keys: Iterable<string>): void {
    const stale = new Set([...keys].flatMap((key) => [...(this.#byKey.get(key) ?? [])]));
    for (const binding of stale) this.#show(binding);
  }

  refreshElement(element: Element): void {
    const binding = this.#byElement.get(element);
    if (binding) this.#show(binding);
  }

  /** What the player has just entered into an element, if it is bound. */
  edit(target: EventTarget): { name: string; value: string } | undefined {
    const { element, name, formula } = this.#byElement.get(target) ?? {};
    if (!element || !name || formula !== undefined) return undefined;
    if (isInput(element) && element.type === "checkbox") return { name, value: element.checked ? element.value : "0" };
    return isInput(element) || isSelect(element) || isTextarea(element) ? { name, value: element.value } : undefined;
  }

  /** Whether an input holds text that differs from its attribute. */
  isBeingTyped(input: HTMLInputElement): boolean {
    const name = this.#byElement.get(input)?.name;
    return name !== undefined && !isBox(input) && input.value !== String(this.#character.read(name) ?? "");
  }

  #follow(binding: Binding, name: string): void {
    const key = name.toLowerCase();
    binding.keys.add(key);
    this.#byKey.set(key, (this.#byKey.get(key) ?? new Set()).add(binding));
  }

  #calculate(binding: Binding, formula: string): string {
    return this.#host.tabletop.calculate(this.#character, formula, binding.row, (name) => this.#follow(binding, name));
  }

  #show(binding: Binding): void {
    const { element, name, formula } = binding;
    const { quirks } = this.#host;
    const value = formula === undefined ? this.#character.read(name)?.toString() : this.#calculate(binding, formula);
    if (isSelect(element)) {
      element.value = value ?? "";
      if (element.selectedIndex < 0 && quirks.unknownOptionShowsFirst) element.selectedIndex = 0;
    } else if (isInput(element) && isBox(element)) {
      if (element.checked !== (value === element.value)) element.checked = value === element.value;
    } else if (isInput(element) || isTextarea(element)) {
      const wouldEndTyping = value === binding.shown && element === element.ownerDocument.activeElement;
      if (element.type === "file" || wouldEndTyping) return;
      binding.shown = value;
      if (element.value !== (value ?? "")) element.value = value ?? "";
      if (quirks.valueAttributeFollows) element.setAttribute("value", value ?? "");
    } else if (value !== undefined) this.#display(element, value);
  }

  #display(element: Element, value: string): void {
    if (element.localName === "img") element.setAttribute("src", value);
    if (element.localName !== "span") return;
    const isKey = value !== "" && element.hasAttribute("data-i18n-dynamic");
    element.textContent = isKey ? (wordsFor(this.#host.translation, value) ?? `[${value}]`) : value;
  }
}
