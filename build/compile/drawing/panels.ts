// Lays out what no template draws: a whole sheet that has none, or what an extension adds to one that has.
import type { Blueprint, Button, Field, List, Roll } from "../../../src/engine/declare/model.ts";
import { type Text, word } from "../../../src/engine/declare/text.ts";
import { attributeOf } from "../../../src/roll20/markup/index.ts";
import type { Outline } from "../markup/outline.ts";
import type { Edit } from "../markup/traced.ts";
import * as draw from "./controls.ts";
import { type Drawing, type DrawnButton, findNamed, within } from "./drawing.ts";
import { type Attributes, tag } from "./html.ts";

/** Where a template wants the panels of its extensions. */
export const EXTENSIONS = "<!--extensions-->";

type Item = Field | Button | Roll | List;
type Wanted = (item: Item) => boolean;

/** A link holds a row's id and a macro holds chat's code, and neither says anything to a player. */
const isForPlayers = ({ internal, role, kind }: Field): boolean =>
  !internal && role !== "roll20" && kind !== "link" && kind !== "macro";

const group = (className: string, items: string[]): string =>
  items.some(Boolean) ? `\n${tag("div", { class: className }, ...items)}` : "";

function panel(drawing: Drawing, heading: Text, ...content: string[]): string {
  if (!content.some(Boolean)) return "";
  const title = tag("h2", {}, drawing.wording.content(heading));
  return `\n${tag(drawing.panelTag, { class: "ow-panel ow-wide" }, title, ...content)}`;
}

/** A field as a cell of a grid, where a total is text and no input. */
function cell(drawing: Drawing, field: Field): string {
  if (field.kind === "flag") return draw.check(drawing, field);
  const drawn = drawing.isFixed(field)
    ? tag("div", {}, draw.caption(drawing, field), draw.show(drawing, field, { class: "ow-value" }))
    : draw.underLabel(drawing, field);
  const isText = field.kind === "text" || field.kind === "formula";
  return draw.withProblem(drawing, field, drawn, field.multiline ? "ow-long" : isText && "ow-text");
}

function actionButton(drawing: Drawing, action: DrawnButton, more?: Attributes, before = ""): string {
  const label = drawing.wording.content(action.label);
  return tag("button", { ...draw.actionAttributes(action), ...more }, before ? before + tag("span", {}, label) : label);
}

function rollButton(drawing: Drawing, roll: Roll): string {
  const die = tag("span", { class: "ow-die", "aria-hidden": "true" }, "");
  return tag("button", draw.rollAttributes(drawing.rollOf(roll)), die, drawing.wording.content(roll.label));
}

/** The fields and buttons of a row, or those outside rows, in the order of their declarations. */
function contents(drawing: Drawing, blueprint: Blueprint, section: List | undefined, isWanted: Wanted): string {
  const fields = (section ?? blueprint).fields.filter((field) => isForPlayers(field) && isWanted(field));
  const rolls = within(section, blueprint.rolls).filter(isWanted);
  const actions = within(section, blueprint.buttons).filter((action) => !action.hidden && isWanted(action));
  const cells = fields.map((field) => cell(drawing, field));
  const buttons = [
    ...rolls.map((roll) => rollButton(drawing, roll)),
    ...actions.map((action) => actionButton(drawing, action)),
  ];
  return group("ow-fields", cells) + group("ow-buttons", buttons);
}

function sectionPanel(drawing: Drawing, blueprint: Blueprint, section: List, isWanted: Wanted): string {
  const row = group("ow-row", [contents(drawing, blueprint, section, isWanted)]);
  const rows = tag("fieldset", { class: `repeating_${section.name}` }, row);
  const hint = tag("p", { class: "ow-empty" }, drawing.wording.content(word("ui-no-rows")));
  return panel(drawing, section.label, tag("div", { class: "ow-list" }, rows, hint));
}

function panels(drawing: Drawing, blueprint: Blueprint, heading: Text, isWanted: Wanted): string {
  const sections = blueprint.sections.filter((section) => !section.retired && isWanted(section));
  const first = panel(drawing, heading, contents(drawing, blueprint, undefined, isWanted));
  return first + sections.map((section) => sectionPanel(drawing, blueprint, section, isWanted)).join("");
}

const ownField = (drawing: Drawing, name: string): Field => drawing.fieldOf(drawing.ownName(name));

const ownAction = (drawing: Drawing, name: string): DrawnButton => drawing.actionOf(drawing.ownName(name));

/** The status line, with Undo and Redo if the sheet has them. */
export function statusBar(drawing: Drawing): string {
  const shown = (name: string) => draw.show(drawing, ownField(drawing, name));
  // The button names its step while there is one.
  const stepButton = (way: string) =>
    actionButton(drawing, ownAction(drawing, way), { class: "ow-step" }, shown(`${way}_label`));
  const steps = drawing.blueprint?.features.includes("undo") ? ["undo", "redo"].map(stepButton) : [];
  const line = tag("p", { class: "ow-notice", role: "status" }, shown("notice"));
  return group("ow-bar", [line, group("ow-buttons", steps)]);
}

export function transferPanel(drawing: Drawing): string {
  if (!drawing.blueprint?.features.includes("transfer")) {
    throw new Error("Export and import need s.use(transfer()) in sheet.ts.");
  }
  const { wording } = drawing;
  const buttons = ["export", "import"].map((name) => actionButton(drawing, ownAction(drawing, name)));
  return panel(
    drawing,
    word("ui-transfer"),
    tag("p", { class: "ow-hint" }, wording.content(word("ui-transfer-hint"))),
    draw.area(drawing, ownField(drawing, "transfer"), { class: "ow-transfer", spellcheck: "false" }),
    draw.state(drawing, ownField(drawing, "transfer_age"), { class: "ow-age-state" }),
    tag("p", { class: "ow-warning" }, wording.content(word("ui-export-old"))),
    group("ow-buttons", buttons),
  );
}

export function wholeSheet(drawing: Drawing, blueprint: Blueprint): string {
  // Roll20 keeps the name whether or not the sheet declares it.
  const declared = findNamed("character_name", blueprint.fields);
  const name = { ...(declared ?? { name: "character_name", initial: "" }), label: word("ui-character-name") } as Field;
  const top = tag("label", { class: "ow-name" }, draw.caption(drawing, name), draw.control(drawing, name));
  // What a feature adds has no layer, and a place of its own.
  const middle = panels(
    drawing,
    blueprint,
    word("ui-character"),
    (item) => item !== declared && item.layer !== undefined,
  );
  return top + statusBar(drawing) + middle + (blueprint.features.includes("transfer") ? transferPanel(drawing) : "");
}

function isDrawn(outline: Outline, item: Item): boolean {
  if ("fields" in item) return Boolean(outline.scopeOf(item));
  const [scope, name] = [outline.scopeOf(item.section), item.name.toLowerCase()];
  if ("kind" in item) return Boolean(scope?.fields.has(name));
  return Boolean(scope?.buttons.has(`${"write" in item ? "roll" : "act"}_${name}`));
}

/** Whatever an extension declared and no template placed: in panels, or at the end of a row that is drawn. */
export function extensionEdits(drawing: Drawing, blueprint: Blueprint, outline: Outline): Edit[] {
  const isWanted: Wanted = (item) => Boolean(item.layer) && !isDrawn(outline, item);
  const inRows = blueprint.sections.flatMap((section) => {
    const [rows] = outline.rowsOf(section.name);
    return rows ? { start: rows.end, text: group("ow-row", [contents(drawing, blueprint, section, isWanted)]) } : [];
  });
  const root = outline.elements.find((element) => attributeOf(element, "id") === "orbwright");
  const asked = outline.markup.text.indexOf(EXTENSIONS);
  const start = asked >= 0 ? asked : root ? outline.endOf(root) : outline.end;
  return [...inRows, { start, text: panels(drawing, blueprint, word("ui-extension"), isWanted) }];
}
