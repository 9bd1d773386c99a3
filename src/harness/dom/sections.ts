import { sectionInClass } from "../../roll20/markup/controls.ts";
import { type RowAddress, sectionKey } from "../../roll20/names.ts";
import type { Character } from "../host/character.ts";
import { type FieldBindings, namedElements } from "./fields.ts";

// The "#" is a bin only in Roll20's icon font, which a sheet's own `font` on buttons takes away.
const rowControls = `<div class="itemcontrol"><button type="button" class="btn btn-danger pictos repcontrol_del"
  aria-label="Delete row">#</button><a class="btn repcontrol_move" role="button" tabindex="0"
  aria-label="Move row: drag, or press the up and down arrows">≡</a></div>`;

const sectionControls = `<button type="button" class="btn repcontrol_edit">Modify</button><button type="button"
  class="btn repcontrol_add">+Add</button>`;

/** Of rows that come together, how many are filled in at once when the rest may wait. */
export const rowsAtOnce = 20;

/** Takes an empty row, and what fills it in. */
export type FillLater = (row: Element, fill: () => void) => void;

export function rowAround(element: Element): RowAddress | undefined {
  const row = element.closest<HTMLElement>(".repitem[data-reprowid]");
  const section = row?.parentElement?.dataset.groupname;
  return row && section ? { section: sectionKey(section), id: row.dataset.reprowid ?? "" } : undefined;
}

/** One repeating fieldset, with the rows and the controls that Roll20 puts after it. */
export class SectionView {
  readonly section: string;
  readonly container: HTMLElement;
  readonly controls: HTMLElement;
  readonly #blankRow: HTMLElement;
  readonly #rows = new Map<string, { element: HTMLElement; unbind(): void }>();

  constructor(fieldset: HTMLElement) {
    const name = sectionInClass(fieldset.className) ?? "";
    const create = (className: string, html: string) =>
      Object.assign(fieldset.ownerDocument.createElement("div"), { className, innerHTML: html });
    this.section = name.toLowerCase();
    this.container = create("repcontainer", "");
    this.controls = create("repcontrol", sectionControls);
    this.#blankRow = create("repitem", rowControls);
    for (const child of fieldset.childNodes) this.#blankRow.append(child.cloneNode(true));
    // A browser takes longer to enter a control in a form, or to drop it, the more that form holds.
    for (const control of this.#blankRow.querySelectorAll("input, select, textarea, button")) {
      control.setAttribute("form", "");
    }
    for (const element of [this.container, this.controls]) element.dataset.groupname = `repeating_${name}`;
    // The hidden template's radios must not join a group on the sheet.
    for (const radio of fieldset.querySelectorAll("input[type=radio]")) radio.removeAttribute("name");
    fieldset.style.display = "none";
    fieldset.after(this.container, this.controls);
  }

  /** Makes the rows match the character's, and touches only those that differ. */
  update(character: Character, fields: FieldBindings, fillLater?: FillLater): void {
    const ids = new Set(character.rowIds(this.section));
    for (const [id, row] of this.#rows) {
      if (ids.has(id)) continue;
      row.unbind();
      row.element.remove();
      this.#rows.delete(id);
    }
    let next = this.container.firstElementChild;
    let made = 0;
    for (const id of ids) {
      const element =
        this.#rows.get(id)?.element ?? this.#createRow(id, fields, ++made > rowsAtOnce ? fillLater : undefined);
      if (element === next) next = next.nextElementSibling;
      else this.container.insertBefore(element, next);
    }
  }

  toggleEditing(): void {
    const isEditing = this.container.classList.toggle("editmode");
    const [modify, add] = this.controls.querySelectorAll("button");
    if (modify) modify.textContent = isEditing ? "Done" : "Modify";
    if (add) add.style.display = isEditing ? "none" : "";
  }

  #createRow(id: string, fields: FieldBindings, fillLater: FillLater | undefined): HTMLElement {
    const element = this.#blankRow.cloneNode() as HTMLElement;
    element.dataset.reprowid = id;
    // Roll20 marks a row that was made under a lower-cased id.
    if (id.startsWith("-") && id === id.toLowerCase()) element.classList.add("repitembroken");
    const row = { element, unbind() {} };
    const fill = () => {
      const copy = this.#blankRow.cloneNode(true) as HTMLElement;
      row.unbind = fields.bind(namedElements(copy), { section: this.section, id });
      element.append(...copy.childNodes);
    };
    this.#rows.set(id, row);
    if (fillLater) fillLater(element, fill);
    else fill();
    return element;
  }
}
