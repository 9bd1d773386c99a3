// Turns what the player does in a shown sheet into the host's steps.

import { fullName } from "../../roll20/names.ts";
import type { Character } from "../host/character.ts";
import type { Host } from "../host/host.ts";
import { attributesOf, watchPointer } from "./effects.ts";
import { submitOnEnter } from "./enter.ts";
import type { FieldBindings } from "./fields.ts";
import { enableReordering } from "./reorder.ts";
import { rowAround, type SectionView } from "./sections.ts";

export interface Actor {
  host: Host;
  character: Character;
  /** Takes a step at once. `description` says what the player did. */
  act(description: string, step: () => void): void;
  /** Stores what the player entered in a field. */
  edit(name: string, value: string): void;
}

function press(button: Element, { host, character, act }: Actor): void {
  const attributes = attributesOf(button);
  const { name: spelled = "", value = "" } = attributes;
  const type = attributes.type?.toLowerCase();
  if (type !== "roll" && !(type === "action" && /^act_/i.test(spelled))) return;
  const row = rowAround(button);
  const name = spelled.replace(/^(act|roll)_/i, "");
  const { line, column } = host.layout.markup?.buttons.find((one) => one.name === name && one.value === value) ?? {};
  act(`${type === "roll" ? "roll" : "click"} ${fullName(name, row)}`, () =>
    host.tabletop.press(character, { type, name, value, attributes, line, column }, row),
  );
}

function click(button: Element, sections: SectionView[], actor: Actor): void {
  const { host, character, act } = actor;
  const row = rowAround(button);
  const view = sections.find(({ controls }) => controls === button.parentElement);
  if (view && button.matches(".repcontrol_edit")) view.toggleEditing();
  else if (view)
    act(`add to ${view.section}`, () => character.addRow({ section: view.section, id: host.game.newRowId() }));
  else if (row && button.matches(".repcontrol_del")) {
    act(`delete from ${row.section}`, () => character.removeRow(row, "player"));
  } else press(button, actor);
}

function move(element: Element, place: Element, { character, act }: Actor): void {
  const [row, other] = [rowAround(element), rowAround(place)];
  if (!row || !other) return;
  const ids = character.rowIds(row.section);
  const order = ids.filter((id) => id !== row.id).toSpliced(ids.indexOf(other.id), 0, row.id);
  act(`reorder ${row.section}`, () => character.reorder(row.section, order, "player"));
}

export function listenToInput(root: HTMLElement, fields: FieldBindings, sections: SectionView[], actor: Actor): void {
  const { host, character, act } = actor;
  function commit(target: EventTarget | null): void {
    const edit = target && fields.edit(target);
    if (edit) actor.edit(edit.name, edit.value);
  }

  root.addEventListener("change", ({ target }) => commit(target));
  submitOnEnter(root.parentElement as HTMLFormElement, (field) => fields.isBeingTyped(field) && commit(field));
  root.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    if (button) click(button, sections, actor);
  });
  enableReordering(root, (element, place) => move(element, place, actor));
  watchPointer(root, host.effects.watches, (handler, details) =>
    act("the mouse, heard by $20", () => host.send({ type: "pointer", character: character.id, handler, details })),
  );
}
