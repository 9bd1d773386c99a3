// Lays out what no template draws: a whole sheet that has none, or what an extension adds to one that has.
import type { Blueprint, Button, Field, List, Roll } from "../../../src/engine/declare/model.ts";
import { type Text, word } from "../../../src/engine/declare/text.ts";
import { actionButton, control, labelled, rollButton, shown, state, tag } from "./controls.ts";
import { type Drawing, endOfRow } from "./drawing.ts";

/** Where a template wants the panels of its extensions. */
export const EXTENSIONS = "<!--extensions-->";
const ROOT_ID = ' id="orbwright"';

type Wanted = (item: Field | Button | Roll | List) => boolean;

/** A link holds a row's id and a macro holds chat's code, and neither says anything to a player. */
const isForPlayers = ({ internal, role, kind }: Field): boolean =>
  !internal && role !== "roll20" && kind !== "link" && kind !== "macro";

const group = (className: string, items: string[]): string =>
  items.some(Boolean) ? `\n${tag("div", { class: className }, ...items)}` : "";

function panel(drawing: Drawing, heading: Text, ...content: string[]): string {
  if (!content.some(Boolean)) return "";
  const title = tag("h2", {}, drawing.wording.content(heading));
  return `\n${tag("section", { class: "ow-panel ow-wide" }, title, ...content)}`;
}

/** The fields and buttons of a row, or those outside rows, in the order of their declarations. */
function contents(drawing: Drawing, blueprint: Blueprint, section: List | undefined, isWanted: Wanted): string {
  const here = <T extends Button | Roll>(items: T[]) =>
    items.filter((item) => item.section === section && isWanted(item));
  const fields = (section ?? blueprint).fields.filter((field) => isForPlayers(field) && isWanted(field));
  if (section) drawing.enterRows(section);
  const controls = fields.map((field) => labelled(drawing, field));
  const buttons = [
    ...here(blueprint.rolls).map(({ name }) => rollButton(drawing, name)),
    ...here(blueprint.buttons).flatMap(({ name, hidden }) => (hidden ? [] : actionButton(drawing, name))),
  ];
  drawing.leaveRows();
  return group("ow-fields", controls) + group("ow-buttons", buttons);
}

function sectionPanel(drawing: Drawing, blueprint: Blueprint, section: List, isWanted: Wanted): string {
  const row = group("ow-row", [contents(drawing, blueprint, section, isWanted)]);
  const rows = tag("fieldset", { class: `repeating_${section.name}` }, row, endOfRow(section));
  const hint = tag("p", { class: "ow-empty" }, drawing.wording.content(word("ui-no-rows")));
  return panel(drawing, section.label, tag("div", { class: "ow-list" }, rows, hint));
}

function panels(drawing: Drawing, blueprint: Blueprint, heading: Text, isWanted: Wanted): string {
  const sections = blueprint.sections.filter((section) => !section.retired && isWanted(section));
  const first = panel(drawing, heading, contents(drawing, blueprint, undefined, isWanted));
  return first + sections.map((section) => sectionPanel(drawing, blueprint, section, isWanted)).join("");
}

/** The status line, with Undo and Redo if the sheet has them. */
export function statusBar(drawing: Drawing): string {
  const { blueprint, wording } = drawing;
  // The button names its step while there is one.
  const stepButton = (name: string) => {
    const idle = tag("span", {}, wording.content(word(`ui-${name}`)));
    return actionButton(drawing, name, { class: "ow-step" }, shown(drawing, `${name}_label`) + idle);
  };
  const steps = blueprint?.features.includes("undo") ? ["undo", "redo"].map(stepButton) : [];
  const notice = tag("p", { class: "ow-notice", role: "status" }, shown(drawing, "notice"));
  return group("ow-bar", [notice, group("ow-buttons", steps)]);
}

export function transferPanel(drawing: Drawing): string {
  if (!drawing.blueprint?.features.includes("transfer")) {
    throw new Error("Export and import need s.use(transfer()) in sheet.ts.");
  }
  const { wording } = drawing;
  const box = drawing.fieldOf("transfer");
  return panel(
    drawing,
    word("ui-transfer"),
    tag("p", { class: "ow-hint" }, wording.content(word("ui-transfer-hint"))),
    control(drawing, box, { class: "ow-transfer", spellcheck: "false", ...wording.attribute("aria-label", box.label) }),
    state(drawing, "transfer_age", "ow-age-state"),
    tag("p", { class: "ow-warning" }, wording.content(word("ui-export-old"))),
    group("ow-buttons", [actionButton(drawing, "export"), actionButton(drawing, "import")]),
  );
}

/** Roll20 keeps the name whether or not the sheet declares it. */
function nameField(drawing: Drawing, { fields }: Blueprint): string {
  const declared = fields.find(({ name }) => name === "character_name");
  const input = declared
    ? control(drawing, declared)
    : tag("input", { type: "text", name: "attr_character_name", value: "" });
  const caption = tag("span", { class: "ow-label" }, drawing.wording.content(word("ui-character-name")));
  return tag("label", { class: "ow-name" }, caption, input);
}

export function wholeSheet(drawing: Drawing, blueprint: Blueprint): string {
  const top = nameField(drawing, blueprint) + statusBar(drawing);
  const bottom = blueprint.features.includes("transfer") ? transferPanel(drawing) : "";
  return top + panels(drawing, blueprint, word("ui-character"), (item) => !drawing.placed.has(item)) + bottom;
}

/** Where the element ends that the styles hang from, or else the markup. */
function endOfRoot(markup: string): number {
  const start = markup.indexOf(ROOT_ID);
  let depth = 1;
  for (const { 1: slash, index } of start < 0 ? [] : markup.slice(start).matchAll(/<(\/?)div\b/g)) {
    depth += slash ? -1 : 1;
    if (depth === 0) return start + index;
  }
  return markup.length;
}

/** An id outranks Roll20's own styles, so ours hang from one. */
export const inRoot = (markup: string, lang: string | undefined): string =>
  markup.includes(ROOT_ID) ? markup : tag("div", { id: "orbwright", lang }, markup);

/** Adds whatever an extension declared and no template placed: in panels, or at the end of a row that is drawn. */
export function withExtensions(drawing: Drawing, blueprint: Blueprint, markup: string): string {
  const isWanted: Wanted = (item) => Boolean(item.layer) && !drawing.placed.has(item);
  let whole = markup;
  for (const section of blueprint.sections.filter((each) => drawing.placed.has(each))) {
    const more = group("ow-row", [contents(drawing, blueprint, section, isWanted)]);
    whole = whole.replaceAll(endOfRow(section), (end) => more + end);
  }
  const added = panels(drawing, blueprint, word("ui-extension"), isWanted);
  const place = whole.includes(EXTENSIONS) ? whole.indexOf(EXTENSIONS) : endOfRoot(whole);
  return whole.slice(0, place) + added + whole.slice(place).replaceAll(EXTENSIONS, "");
}
