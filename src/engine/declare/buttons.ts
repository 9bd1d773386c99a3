// Declares the buttons, rolls and acting edits of the sheet, or of one section.
import { fieldCalls, type Site } from "./fields.ts";
import { fieldsInMacro, Macro, macro } from "./macro.ts";
import type { Button, Field, List, Occasion, Play, Shape } from "./model.ts";
import { pack, unpack } from "./payload.ts";
import { refuse } from "./results.ts";
import { needsOf, requireRow } from "./shapes.ts";
import { labelFor, type Text, word } from "./text.ts";
import type { CardAction } from "./types.ts";

export interface Access {
  reads?: Shape;
  changes: Shape;
  label?: Text;
}

export type Acting<More> = (values: never, more: More) => unknown;

export function playOf(
  title: string,
  section: List | undefined,
  { reads = {}, changes }: Access,
  step: Text | false,
  fn: Acting<Occasion>,
): Play {
  if (!changes || typeof fn !== "function") throw new Error(`The ${title} needs { changes } and a function.`);
  needsOf(reads, changes, section);
  return { title, reads, changes, step, fn: fn as Play["fn"] };
}

export function addButton({ blueprint, names }: Site, button: Button): void {
  const { name, section } = button;
  names.claim("button", name, section);
  if (section && name.includes("_")) {
    throw new Error(`Roll20 breaks on the button name "${name}": in a row, write - in place of _.`);
  }
  blueprint.buttons.push(button);
}

/** Gives a field that a macro names a twin that is safe in chat, unless it is safe already. */
function makeSafe(site: Site, field: Field): void {
  if (field.inChat) return;
  const isText = field.kind === "text" || field.kind === "choice" || field.kind === "link";
  if (field.role === "derived" && !isText) field.inChat = field;
  else {
    const safe = (value: Text) => (isText ? macro`${value}` : value);
    field.inChat = fieldCalls(site, field.section).derived(`${field.name}_in_chat`, field, safe, { internal: true });
  }
}

export function buttonCalls(site: Site, section?: List) {
  const { blueprint, names } = site;
  const pressed =
    (fn: Acting<object>) =>
    (values: never, { characterId }: Occasion) =>
      fn(values, { characterId });

  function action(name: string, access: Access, fn: Acting<object>): void {
    const label = labelFor("action", name, access.label);
    const play = playOf(`action "${name}"`, section, access, label, fn && pressed(fn));
    addButton(site, { name, section, label, play });
  }

  /**
   * Only a roll button can be dragged to the macro bar, so it calls a hidden action, by the character's id.
   * A row that is not stored has no id to call, and falls back to a second action outside the section.
   */
  function throughWorker(name: string, label: Text, access: Access, fn: Acting<object>): Macro<string> {
    const twin = `${name.replaceAll("_", "-")}-roll`.toLowerCase();
    const play = playOf(`roll "${name}"`, section, access, label, fn && pressed(fn));
    const hidden = { label, play, hidden: true };
    if (!section) {
      addButton(site, { ...hidden, name: twin, section });
      return macro.raw(`%{@{character_id}|${twin}}`);
    }

    // The start of the call is blank until the row is stored, which leaves the name of the outer action.
    const outer = `${section.name}-${twin}`;
    const start = (id: string) => macro.raw(id && `repeating_${section.name}_${id}_row-`);
    section.call ??= fieldCalls(site, section).derived("row_call", { source: "id", section }, start, {
      internal: true,
    });
    addButton(site, { ...hidden, name: `row-${outer}`, section });
    addButton(site, { ...hidden, name: outer, section: undefined, blankRowOf: section });
    return macro.raw(`%{@{character_id}|@{${section.call.name}}${outer}}`);
  }

  function roll(name: string, given: Macro<string> | Access, more?: Acting<object> | { label?: Text }): void {
    names.claim("button", name, section);
    const isPlain = given instanceof Macro;
    if (!isPlain && typeof more !== "function") throw new Error(`The roll "${name}" needs macro\`...\`.`);
    const label = labelFor("roll", name, (isPlain ? (more as Partial<Access> | undefined) : given)?.label);
    const made = isPlain ? given : throughWorker(name, label, given, more as Acting<object>);
    for (const field of fieldsInMacro(made)) {
      requireRow(field.section, section, field.name);
      makeSafe(site, field);
    }
    blueprint.rolls.push({ name, section, label, macro: made });
  }

  function onEdit(field: Field, access: Access, fn: Acting<string>): void {
    if (field.section !== section) throw new Error(`Call onEdit where "${field.name}" was declared.`);
    if (blueprint.edits.has(field)) throw new Error(`An edit to "${field.name}" already acts.`);
    const typed = (values: never, { text = "" }: Occasion) => fn(values, text);
    blueprint.edits.set(field, playOf(`edit of "${field.name}"`, section, access, false, typed));
  }

  function cardAction(name: string, access: Access, fn: Acting<object>): CardAction {
    const label = labelFor("action", name, access.label);
    const play = playOf(`action "${name}"`, undefined, access, label, (values, { characterId, text }) => {
      const payload = unpack(name, text);
      return payload ? fn(values, { characterId, payload }) : refuse(word("card-damaged"));
    });
    addButton(site, { name, section: undefined, label, play, hidden: true });
    return {
      payload: (values) => macro.raw(pack(name, values)),
      button: (text, values, characterId = "selected") =>
        macro`[${text}](~${macro.raw(`${characterId}|${name}||${pack(name, values)}`)})`,
    };
  }

  return { action, roll, onEdit, cardAction };
}
