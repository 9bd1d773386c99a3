// Small sheets of the engine's own, run on the mock.
import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { encode } from "../../src/engine/declare/derived.ts";
import { chatText } from "../../src/engine/declare/macro.ts";
import { createSay } from "../../src/engine/declare/text.ts";
import { defineSheet } from "../../src/engine/index.ts";
import { declare, start } from "../../src/engine/whole.ts";
import { mockRoll20 } from "../../src/harness/index.ts";

const shared = JSON.parse(readFileSync("build/base/lang/en.json", "utf8"));
const sheetOf = (body) => (typeof body === "function" ? defineSheet(body) : body);

export const blueprintOf = (body, say = String) => declare(sheetOf(body), { say });

/** The least markup that holds a sheet's fields, defaults and buttons. */
export function htmlOf(body) {
  const say = createSay((key) => shared[key], String);
  const { fields, sections, buttons, rolls } = blueprintOf(body, say);
  const quoted = (text) => `"${text.replace(/[&"]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`;
  const input = ({ name, initial, accepts }) =>
    `<input type="text" name="attr_${name}" value=${quoted(encode(initial, say))} ${accepts ? `accept="${accepts}"` : ""}>`;
  const action = ({ name }) => `<button type="action" name="act_${name}"></button>`;
  const roll = ({ name, write }) =>
    `<button type="roll" name="roll_${name}" value=${quoted(write((text) => chatText(say(text))))}></button>`;
  function draw(own, section) {
    const isHere = (button) => button.section === section;
    return [...own.map(input), ...buttons.filter(isHere).map(action), ...rolls.filter(isHere).map(roll)].join("");
  }
  const rows = sections.map((each) => `<fieldset class="repeating_${each.name}">${draw(each.fields, each)}</fieldset>`);
  return `<div class="compendium-drop-target">${draw(fields)}</div>${rows.join("")}`;
}

/** `body` is a sheet, or the function that declares one. `join()` seats another player. */
export async function play(body, { words, script, wrap = (globals) => globals, ...options } = {}) {
  const mock = mockRoll20({ listsListeners: false, ...options });
  onTestFinished(() => mock.close());
  const load = () => start(wrap(mock.globals), sheetOf(body), { words: { ...shared, ...words }, ...script });
  load();
  await mock.reopen();
  return Object.assign(mock, { join: () => mock.openViewer(load) });
}
