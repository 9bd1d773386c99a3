// Declares what acts, on the sheet or in one section: buttons and edits.
import type { Site } from "./fields.ts";
import type { Button, Field, List, Play, Shape } from "./model.ts";
import { needsOf } from "./shapes.ts";
import { labelFor, type Text } from "./text.ts";

export interface Access extends Pick<Button, "once" | "whispers"> {
  reads?: Shape;
  changes: Shape;
  label?: Text;
}

export type Acting = Play["fn"];

/** `step` is what Undo calls it, unless the function says otherwise. */
export function playOf(
  { here }: Site,
  title: string,
  section: List | undefined,
  { reads = {}, changes }: Access,
  fn: Acting,
  step: Text | false = false,
): Play {
  if (!changes || typeof fn !== "function") throw new Error(`The ${title} needs { changes } and a function.`);
  // This refuses a wrong shape at the author's own line. What it needs is known only once all else is declared.
  needsOf(reads, changes, section);
  return { title, declaredAt: here(), reads, changes, step, fn };
}

export function addButton({ blueprint, names }: Site, button: Button): Button {
  const { name, section } = button;
  names.claim("button", name, section);
  if (section && name.includes("_")) {
    throw new Error(`Roll20 breaks on the button name "${name}": in a row, write - in place of _.`);
  }
  blueprint.buttons.push(button);
  return button;
}

/** A button for an author's function, yet to be added. */
export function buttonFor(
  site: Site,
  kind: "action" | "roll",
  name: string,
  section: List | undefined,
  access: Access,
  fn: Acting,
): Button & { play: Play } {
  const label = labelFor(kind, name, access.label);
  const play = playOf(site, `${kind} "${name}"`, section, access, fn, label);
  return { name, section, label, play, once: access.once, whispers: access.whispers };
}

export function buttonCalls(site: Site, section?: List) {
  const { edits } = site.blueprint;

  function action(name: string, access: Access, fn: Acting): void {
    addButton(site, buttonFor(site, "action", name, section, access, fn));
  }

  function onEdit(fields: Field | Field[], access: Access, fn: Acting): void {
    for (const field of [fields].flat()) {
      if (field.section !== section) throw new Error(`Call onEdit where "${field.name}" was declared.`);
      edits.set(field, [...(edits.get(field) ?? []), playOf(site, `edit of "${field.name}"`, section, access, fn)]);
    }
  }

  return { action, onEdit };
}
