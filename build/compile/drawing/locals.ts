// What the pug templates of every sheet can use. Looking up a name that the sheet lacks throws, which fails the build.
import type { Field, List } from "../../../src/engine/declare/model.ts";
import { type Text, word } from "../../../src/engine/declare/text.ts";
import { actionAttributes, area, check, control, isNumber, labelled, rollAttributes, show, state } from "./controls.ts";
import type { Drawing } from "./drawing.ts";
import type { Attributes } from "./html.ts";
import { clock, type DrawMarks, dots, pageSwitch, radios, tabs, track } from "./marks.ts";
import { EXTENSIONS, statusBar, transferPanel } from "./panels.ts";

type Vars = Record<string, Text>;
type Name = string | Field;

/** In a template, a string is a key of the language table. */
const textOf = (text: Text, vars?: Vars): Text => (typeof text === "string" ? word(text, vars) : text);

const LOOKS = { field: control, area, show, state, labelled, check, dots, track, clock, radios, tabs };

/** What mixins/fields.pug calls. */
const forMixins = (drawing: Drawing) => ({
  drawField: (look: keyof typeof LOOKS, name: Name, attributes: Attributes, values?: unknown) =>
    (LOOKS[look] as DrawMarks)(drawing, drawing.fieldOf(name, look === "check" ? "flag" : "text"), attributes, values),
  pageSwitch: (name: Name, value: unknown) => pageSwitch(drawing, drawing.fieldOf(name), value),
  actionOf: (name: string) => drawing.actionOf(name),
  rollOf: (name: string) => drawing.rollOf(name),
  actionAttributes,
  rollAttributes,
  enterRows: (name: string | List) => drawing.enterRows(name),
  leaveRows: () => drawing.leaveRows(),
  statusBar: () => statusBar(drawing),
  transferPanel: () => transferPanel(drawing),
  panelTag: drawing.panelTag,
  extensionsMark: EXTENSIONS,
});

/** What an author's copy of an earlier release's templates calls besides. */
function forCopies(drawing: Drawing, { table }: { table?: object }) {
  const { blueprint } = drawing;
  const fields = blueprint ? [blueprint, ...blueprint.sections].flatMap((set) => set.fields) : [];
  const lost = {
    transfer: { label: word("ui-field-transfer") },
    get problems() {
      return fields.map((field) => ({ field, problem: drawing.problemOf(field) })).filter(({ problem }) => problem);
    },
  };
  return {
    table: table && Object.setPrototypeOf({ ...table }, lost),
    fieldOf: (name: Name, kind?: "flag") => drawing.fieldOf(name, kind),
    declare: (name: Name) => drawing.fieldOf(name),
    problemOf: (field: Field) => drawing.problemOf(field),
    isFixed: (field: Field) => drawing.isFixed(field),
    isNumber,
    defaultOf: (field: Field) => drawing.defaultOf(field),
    actionName: (name: string) => `act_${drawing.actionOf(name).name}`,
    macro: (name: string) => drawing.rollOf(name).value,
  };
}

/** `more` makes the locals of the sheet's own data. */
export function createLocals(
  drawing: Drawing,
  lang: string | undefined,
  more?: (base: Record<string, unknown>) => object,
): object {
  const { wording } = drawing;
  /** What the sheet's declaring function returned. */
  const base = drawing.blueprint?.returned ?? {};
  const own = more?.(base) ?? {};
  return {
    lang,
    base,
    wording,
    word: (text: Text, vars?: Vars) => wording.content(textOf(text, vars)),
    wordIn: (attribute: string, text: Text, vars?: Vars) => wording.attribute(attribute, textOf(text, vars)),
    ...forMixins(drawing),
    ...own,
    ...forCopies(drawing, own),
  };
}
