import type { DropTarget } from "../../roll20/markup/index.ts";
import type { CompendiumPage } from "../api.ts";
import { categoryOf } from "../compendium/page.ts";
import type { Character } from "../host/character.ts";
import type { Layout } from "../host/layout.ts";
import { unknownName } from "../nearest.ts";
import type { Viewer } from "../session.ts";

export function findDropTarget(
  { markup }: Layout,
  section: string | undefined,
  wanted: string | undefined,
): DropTarget {
  if (!markup) throw new Error("A drop fills the fields that the HTML marks, so give mockRoll20 the sheet's html.");
  const owner = section ? `A row of "${section}"` : "The sheet";
  const usable = markup.dropTargets.filter(({ controls }) => controls.length > 0);
  const targets = usable.filter((target) => target.section === section);
  const found = targets.find(({ classes }) => wanted === undefined || classes.includes(wanted.replace(/^sheet-/, "")));
  if (found) return found;
  if (wanted !== undefined && targets.length > 0) {
    throw unknownName(
      `${owner} has no drop target with the class`,
      wanted,
      new Set(targets.flatMap(({ classes }) => classes)),
    );
  }
  const other = usable[0] && (usable[0].section ? `a row of "${usable[0].section}"` : "the sheet itself");
  const advice = other
    ? `Drop the page on ${other}.`
    : 'One has the class "compendium-drop-target", and fields with "accept".';
  throw new Error(`${owner} has no drop target. ${advice}`);
}

/** The map takes a page whose category is a class of a drop target. Returns what fills the character that it makes. */
export function mapDrop(viewer: Viewer, page: CompendiumPage): (character: Character) => Promise<void> {
  const { layout, quirks } = viewer.host;
  const target = findDropTarget(layout, undefined, categoryOf(page).toLowerCase());
  return async (character) => {
    await viewer.act(() => character.drop(page, target));
    if (!quirks.sheetDropFiresEvent) await viewer.act(() => character.fire("sheet:compendium-drop", {}));
  };
}
