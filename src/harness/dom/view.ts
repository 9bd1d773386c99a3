// The one binding between a character and a DOM, whether that is jsdom's or a browser's.

import { sectionInClass } from "../../roll20/markup/controls.ts";
import type { Difference } from "../host/screen.ts";
import { applyEffect } from "./effects.ts";
import { FieldBindings, namedElements } from "./fields.ts";
import { type Actor, listenToInput } from "./input.ts";
import { sanitize } from "./sanitize.ts";
import { type FillLater, SectionView } from "./sections.ts";
import { translate } from "./translate.ts";

export interface ViewOptions extends Pick<Actor, "host" | "character">, Partial<Pick<Actor, "act" | "edit">> {
  legacy: boolean;
  fillLater?: FillLater;
}

const wrapper = `<div id="dialog-window" class="ui-dialog"><div class="dialog largedialog characterviewer"><div
  class="tab-content"><form class="sheetform" novalidate><div class="charactersheet tab-pane charsheet"></div></form></div></div></div>`;

function prepare(document: Document, { host, legacy }: ViewOptions): DocumentFragment {
  // Nothing in a template loads or runs before it has been sanitized.
  const template = document.createElement("template");
  template.innerHTML = host.layout.markup?.body ?? "";
  translate(template.content, host.translation);
  sanitize(template.content, { legacy, keepsExtraAttributes: host.quirks.keepsExtraAttributes });
  for (const button of template.content.querySelectorAll("button[type=roll]")) {
    button.classList.add("btn", "ui-draggable");
  }
  const content = document.createDocumentFragment();
  // Moved now, so that rows are made in their own document and need no moving.
  content.append(template.content);
  return content;
}

/** Fills the document's body with the sheet, inside Roll20's wrapper. Returns what stops keeping the two in step. */
export function showSheet(document: Document, options: ViewOptions): () => void {
  const { host, character, act = (_, step) => void host.scheduler.interrupt(step) } = options;
  const { edit = (name, value) => act(`set ${name}`, () => character.write([[name, value]], "player")) } = options;
  const content = prepare(document, options);
  const fields = new FieldBindings(host, character);
  const fieldsets = [...content.querySelectorAll("fieldset")].filter(({ className }) => sectionInClass(className));
  const inTemplates = new Set(fieldsets.flatMap((fieldset) => [...fieldset.querySelectorAll("[name], fieldset")]));
  fields.bind(namedElements(content).filter((element) => !inTemplates.has(element)));
  const sections = fieldsets
    .filter((fieldset) => !inTemplates.has(fieldset))
    .map((fieldset) => new SectionView(fieldset));
  for (const section of sections) section.update(character, fields, options.fillLater);

  const holder = Object.assign(document.createElement("div"), { innerHTML: wrapper });
  const root = holder.querySelector(".charsheet") as HTMLElement;
  root.classList.add(`lang-${host.language}`);
  root.append(content);
  document.body.replaceChildren(...holder.children);
  listenToInput(root, fields, sections, { host, character, act, edit });
  const follow = (difference: Difference): void => {
    fields.refresh(difference.names);
    for (const view of sections)
      if (difference.sections.has(view.section)) view.update(character, fields, options.fillLater);
  };
  character.watchers.add(follow);
  host.effects.show(character, (call) => {
    for (const list of applyEffect(root, call)) fields.refreshElement(list);
  });
  return () => character.watchers.delete(follow);
}
