import { onTestFinished } from "vitest";
import { openSheet } from "../../src/harness/index.ts";

export const roll = (name, value) => `<button type="roll" name="roll_${name}" value="${value}"></button>`;

export const texts = (sheet) => sheet.chat.map(({ text }) => text);

export const inputs = (...names: string[]) => names.map((name) => `<input type="text" name="attr_${name}">`).join("");

export const action = (name: string) => `<button type="action" name="act_${name}">${name}</button>`;

export const gear = `<fieldset class="repeating_gear">${inputs("item")}<input type="number" name="attr_unit_weight" value="1">${action("use")}</fieldset>`;

/** Fields `a`, `b` and `c`, a button `go` and a section `gear`, all on line 1. */
export const basics = inputs("a", "b", "c") + action("go") + gear;

/** The script starts on line 2 when the markup is one line. Its `note(value)` hands a value to `notes(sheet)`. */
export const sheetWith = (script: string, markup = basics) =>
  `${markup}\n<script type="text/worker">var note = (value) => log(JSON.stringify([value])); ${script}</script>`;

export async function open(script: string, { markup = basics, ...options } = {}) {
  const sheet = await openSheet({ html: sheetWith(script, markup), ...options });
  onTestFinished(() => sheet.close());
  return sheet;
}

/** What the worker has noted since the last call. */
export const notes = (sheet) =>
  sheet.logs
    .splice(0)
    .filter(({ text }) => text.startsWith("["))
    .map(({ text }) => JSON.parse(text)[0]);

/** What the worker notes when `go` is clicked. */
export async function notesOfClick(body: string, options = {}) {
  const sheet = await open(`on("clicked:go", async (info) => { ${body} });`, options);
  await sheet.click("go");
  return notes(sheet);
}

/** A script that notes the name of each of these events as it fires. */
export const hearing = (events: string) =>
  `${JSON.stringify(events)}.split(" ").forEach((name) => on(name, () => note(name)));`;
