// What the pug templates of every sheet can use. Looking up a name that the sheet lacks throws, which fails the build.
import type { Field, List } from "../../../src/engine/declare/model.ts";
import { type Text, word } from "../../../src/engine/declare/text.ts";
import { isNumber } from "./controls.ts";
import type { Drawing } from "./drawing.ts";
import { EXTENSIONS, statusBar, transferPanel } from "./panels.ts";

type Vars = Record<string, Text>;

/** In a template, a string is a key of the language table. */
const textOf = (text: Text, vars?: Vars): Text => (typeof text === "string" ? word(text, vars) : text);

export const createLocals = (drawing: Drawing, lang: string | undefined) => ({
  lang,
  /** What the sheet's declaring function returned. */
  base: drawing.blueprint?.returned ?? {},
  wording: drawing.wording,
  word: (text: Text, vars?: Vars) => drawing.wording.content(textOf(text, vars)),
  wordIn: (attribute: string, text: Text, vars?: Vars) => drawing.wording.attribute(attribute, textOf(text, vars)),
  fieldOf: (name: string | Field, kind?: "flag") => drawing.fieldOf(name, kind),
  declare: (name: string | Field) => drawing.declare(name),
  problemOf: (field: Field) => drawing.problemOf(field),
  isFixed: (field: Field) => drawing.isFixed(field),
  isNumber,
  defaultOf: (field: Field) => drawing.defaultOf(field),
  actionOf: (name: string) => drawing.actionOf(name),
  rollOf: (name: string) => drawing.rollOf(name),
  enterRows: (name: string | List) => drawing.enterRows(name),
  leaveRows: () => drawing.leaveRows(),
  statusBar: () => statusBar(drawing),
  transferPanel: () => transferPanel(drawing),
  extensionsMark: EXTENSIONS,
});
