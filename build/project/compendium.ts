// The pages that a project offers for dropping onto its sheet, in the offline page.
import { getNodeValue } from "jsonc-parser";
import type { CompendiumPage } from "../../src/harness/api.ts";
import { checkPage } from "../../src/harness/compendium/page.ts";
import { BuildError } from "./build-error.ts";
import { readJsonTree } from "./json-file.ts";
import type { Overlay } from "./overlay.ts";

/** The file holds one page, or a list. */
export function readCompendium(overlay: Overlay): CompendiumPage[] | undefined {
  const file = overlay.find("compendium.json");
  if (!file) return undefined;
  const { tree, lineAt } = readJsonTree(file);
  return (tree.type === "array" ? (tree.children ?? []) : [tree]).map((page) => {
    try {
      return checkPage(getNodeValue(page));
    } catch (error) {
      throw new BuildError([{ file, line: lineAt(page.offset), cause: (error as Error).message }]);
    }
  });
}
