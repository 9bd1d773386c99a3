// A small published sheet of our own writing, and the means to move it in.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createBuilder } from "../../../build/compile/builder.ts";
import { moveIn } from "../../../build/init/move-in.ts";
import { folderOf } from "../../check/folder.ts";

export const MARKUP = `<div class="hero">
  <input type="number" name="attr_might" value="3"> Größe
  <input type="number" name="attr_lift" value="30" readonly>
  <textarea name="attr_notes">
two
lines</textarea>
</div>
`;

/** It needs sloppy mode. */
export const WORKER = `factor = 10;
on("change:might", function () {
  getAttrs(["might"], function (v) { with (v) setAttrs({ lift: (Number(might) || 0) * factor }); });
});
`;

export const block = (code) => `<script type="text/worker">\n${code}</script>\n`;

export const MANIFEST = {
  html: "Old Gate.html",
  css: "gate.css",
  preview: "art/gate.jpg",
  authors: "A model",
  roll20userid: "1",
  instructions: "Lift things.",
  legacy: true,
  useroptions: [{ attribute: "might", displayname: "Might", type: "number", default: "4" }],
};

export const manifestWith = (changes) => `${JSON.stringify({ ...MANIFEST, ...changes }, null, "\t")}\n`;

export const OLD = {
  "Old Gate.html": MARKUP + block(WORKER),
  // Sass would refuse the second line.
  "gate.css": ".sheet-hero { color: teal; }\n.sheet-hero b { color: ; ; width 3px }}\n",
  "sheet.json": manifestWith({}),
  "translation.json": '{"hero":"Hero"}\n',
  "translations/de.json": '{"hero":"Held"}\n',
  "art/gate.jpg": Buffer.from([0xff, 0xd8, 13, 10]),
};

/** A folder that holds the sheet in old/. A file that is changed to undefined is left out. */
export function oldFolder(changes = {}) {
  const files = Object.entries({ ...OLD, ...changes }).filter(([, content]) => content !== undefined);
  return folderOf(Object.fromEntries(files.map(([name, content]) => [`old/${name}`, content])));
}

/** Every file under a folder, by its path there. */
export function contentsOf(dir) {
  const names = readdirSync(dir, { recursive: true }).filter((name) => statSync(join(dir, name)).isFile());
  return Object.fromEntries(names.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(dir, name), "latin1")]));
}

/** The baseline comes from reading alone, which is all that a build needs. */
export async function movedIn(changes, { from = "old", ...flags } = {}) {
  const root = oldFolder(changes);
  const dir = join(root, "new");
  const { warnings } = await moveIn(dir, join(root, from), flags, { play: false });
  return { root, dir, warnings, build: createBuilder(dir).build };
}
