import { parseFragment } from "parse5";
import { rememberLast } from "../remember.ts";
import { type Button, type Contents, type Control, findControls } from "./controls.ts";
import { cutSheet, type Pieces } from "./cut.ts";
import type { Field } from "./fields.ts";
import type { TreeParent } from "./tree.ts";

export type { Button, Control, DropTarget, Fieldset } from "./controls.ts";
export type { Block } from "./cut.ts";
export { defaultOf, type Field, statedDefault } from "./fields.ts";
export { attributeOf, columnOf, elementsIn, lineOf, type TreeElement, textOf } from "./tree.ts";

/** The sheet's top level, or one repeating section. Keys are in lower case. */
export interface Scope {
  fields: Map<string, Field>;
  /** By full name: `act_x` or `roll_x`. Of two with one name, a call by name takes the last. */
  buttons: Map<string, Button>;
}

/** A sheet's HTML as Roll20 reads it. It is shared between readers, so never change it. */
export interface Markup extends Pieces, Contents {
  /** The parse of `body`, with source locations whose lines are those of the whole HTML. */
  tree: TreeParent;
  top: Scope;
  /** By name in lower case, without `repeating_`. */
  sections: Map<string, Scope>;
}

const largestHtml = 20 * 1024 * 1024;

const emptyScope = (): Scope => ({ fields: new Map(), buttons: new Map() });

type Body = Omit<Markup, keyof Pieces>;

function parseBody(body: string): Body {
  const tree = parseFragment(body, { sourceCodeLocationInfo: true });
  const contents = findControls(tree);
  const { controls, buttons, fieldsets } = contents;
  const top = emptyScope();
  const sections = new Map(fieldsets.map(({ name }) => [name.toLowerCase(), emptyScope()]));
  const scopeOf = ({ section }: Control | Button): Scope => sections.get(section ?? "") ?? top;
  for (const control of controls) {
    const { fields } = scopeOf(control);
    const key = control.name.toLowerCase();
    const field = fields.get(key) ?? { name: control.name, controls: [] };
    field.controls.push(control);
    fields.set(key, field);
  }
  for (const button of buttons.filter(({ name }) => name)) {
    scopeOf(button).buttons.set(`${button.type === "roll" ? "roll" : "act"}_${button.name.toLowerCase()}`, button);
  }
  return { ...contents, tree, top, sections };
}

// An edit to the worker leaves the body as it was.
const parseBodyOnce = rememberLast(1, parseBody);

const bodyParts: (keyof Body)[] = ["tree", "top", "sections", "controls", "buttons", "fieldsets", "dropTargets"];

const parseOnce = rememberLast(4, (html): Markup => {
  const pieces = cutSheet(html);
  let body: Body | undefined;
  // Parsed on first use, so that a worker can be loading meanwhile.
  function parsed(): Body {
    body ??= parseBodyOnce(pieces.body);
    return body;
  }
  for (const part of bodyParts) Object.defineProperty(pieces, part, { enumerable: true, get: () => parsed()[part] });
  return pieces as Markup;
});

/** Reads a sheet's HTML. The last few are remembered, so reading the same text again is free. */
export function readMarkup(html: string): Markup {
  if (html.length > largestHtml) {
    throw new RangeError(`The sheet's HTML is ${(html.length / 1024 / 1024).toFixed(1)} MB; the limit is 20 MB.`);
  }
  return parseOnce(html);
}
