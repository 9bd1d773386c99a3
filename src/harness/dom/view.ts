// The one binding between a character and a DOM, whether that is jsdom's or a browser's.
import type { Character, Difference } from "../host/character.ts";
import type { Host as Game } from "../host/host.ts";
import { sectionInClass } from "../markup/controls.ts";
import { fullName, type RowAddress, sectionKey } from "../names.ts";
import { applyEffect, attributesOf, watchPointer } from "./effects.ts";
import { submitOnEnter } from "./enter.ts";
import { FieldBindings, namedElements } from "./fields.ts";
import { enableReordering } from "./reorder.ts";
import { sanitize } from "./sanitize.ts";
import { SectionView } from "./sections.ts";
import { translate } from "./translate.ts";

export interface ViewOptions {
  game: Game;
  character: Character;
  legacy: boolean;
  /** Told what the player did, just before it takes effect. */
  onAction?(description: string): void;
}

const wrapper = `<div id="dialog-window" class="ui-dialog"><div class="dialog largedialog characterviewer"><div
  class="tab-content"><form class="sheetform" novalidate><div class="charactersheet tab-pane charsheet"></div></form></div></div></div>`;

function prepare(document: Document, { game, legacy }: ViewOptions): DocumentFragment {
  // Nothing in a template loads or runs before it has been sanitized.
  const template = document.createElement("template");
  template.innerHTML = game.layout.markup?.body ?? "";
  translate(template.content, game.translation);
  sanitize(template.content, { legacy, keepsExtraAttributes: game.quirks.keepsExtraAttributes });
  for (const button of template.content.querySelectorAll("button[type=roll]")) {
    button.classList.add("btn", "ui-draggable");
  }
  return template.content;
}

function rowAround(element: Element): RowAddress | undefined {
  const row = element.closest<HTMLElement>(".repitem[data-reprowid]");
  const section = row?.parentElement?.dataset.groupname;
  return row && section ? { section: sectionKey(section), id: row.dataset.reprowid ?? "" } : undefined;
}

function listenToPlayer(root: HTMLElement, fields: FieldBindings, sections: SectionView[], options: ViewOptions): void {
  const { game, character } = options;
  const act = (description: string, step: () => void): void => {
    options.onAction?.(description);
    void game.scheduler.interrupt(step);
  };

  function press(button: Element): void {
    const attributes = attributesOf(button);
    const { name: spelled = "", value = "" } = attributes;
    const type = attributes.type?.toLowerCase();
    if (type !== "roll" && !(type === "action" && /^act_/i.test(spelled))) return;
    const row = rowAround(button);
    const name = spelled.replace(/^(act|roll)_/i, "");
    const line = game.layout.markup?.buttons.find((other) => other.name === name && other.value === value)?.line;
    act(`${type === "roll" ? "roll" : "click"} ${fullName(name, row)}`, () =>
      game.table.press(character, { type, name, value, attributes, line }, row),
    );
  }

  function commit(target: EventTarget | null): void {
    const edit = target && fields.edit(target);
    if (edit) act(`set ${edit.name}`, () => character.write([[edit.name, edit.value]], "player"));
  }

  root.addEventListener("change", ({ target }) => commit(target));
  submitOnEnter(root.parentElement as HTMLFormElement, (field) => fields.isBeingTyped(field) && commit(field));

  root.addEventListener("click", (event) => {
    const button = (event.target as Element).closest("button");
    if (!button) return;
    const row = rowAround(button);
    const view = sections.find(({ controls }) => controls === button.parentElement);
    if (view && button.matches(".repcontrol_edit")) view.toggleEditing();
    else if (view)
      act(`add to ${view.section}`, () => character.addRow({ section: view.section, id: game.newRowId() }));
    else if (row && button.matches(".repcontrol_del")) {
      act(`delete from ${row.section}`, () => character.removeRow(row, "player"));
    } else press(button);
  });

  enableReordering(root, (element, place) => {
    const [row, other] = [rowAround(element), rowAround(place)];
    if (!row || !other) return;
    const ids = character.rowIds(row.section);
    const order = ids.filter((id) => id !== row.id).toSpliced(ids.indexOf(other.id), 0, row.id);
    act(`reorder ${row.section}`, () => character.reorder(row.section, order, "player"));
  });

  watchPointer(root, game.effects.watches, (handler, details) => {
    void game.scheduler.interrupt(() =>
      game.scheduler.send({ type: "pointer", character: character.id, handler, details }),
    );
  });
}

/** Fills the document's body with the sheet, inside Roll20's wrapper. Returns what stops keeping the two in step. */
export function showSheet(document: Document, options: ViewOptions): () => void {
  const { game, character } = options;
  const content = prepare(document, options);
  const fields = new FieldBindings(game, character);
  const fieldsets = [...content.querySelectorAll("fieldset")].filter(({ className }) => sectionInClass(className));
  const inTemplates = new Set(fieldsets.flatMap((fieldset) => [...fieldset.querySelectorAll("[name], fieldset")]));
  fields.bind(namedElements(content).filter((element) => !inTemplates.has(element)));
  const sections = fieldsets
    .filter((fieldset) => !inTemplates.has(fieldset))
    .map((fieldset) => new SectionView(fieldset));
  for (const section of sections) section.update(character, fields);

  document.body.innerHTML = wrapper;
  const root = document.querySelector(".charsheet") as HTMLElement;
  root.classList.add(`lang-${game.language}`);
  root.append(content);
  listenToPlayer(root, fields, sections, options);
  const follow = (difference: Difference): void => {
    fields.refresh(difference.names);
    for (const view of sections) if (difference.sections.has(view.section)) view.update(character, fields);
  };
  character.watchers.add(follow);
  game.effects.show(character, (call) => {
    for (const list of applyEffect(root, call)) fields.refreshElement(list);
  });
  return () => character.watchers.delete(follow);
}
