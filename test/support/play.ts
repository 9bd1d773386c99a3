// Small helpers that make a test read like a turn of play.
import { expect } from "vitest";

export const addOrb = (sheet, [fire, earth, wind, water], more = {}) =>
  sheet.addRow("orbs", { fire, earth, wind, water, ...more });

export const pointsOf = (orb) => ["fire", "earth", "wind", "water"].map((name) => Number(orb.get(name)));

export const namesIn = (sheet, section) => sheet.rows(section).map((row) => row.get("name"));

/** Puts a new orb into new, equipped gear. */
export async function wield(sheet, points, name = "") {
  const orb = await addOrb(sheet, points, { name, selected: 1 });
  const gear = await sheet.addRow("gear", { name: "Staff", equipped: 1 });
  await gear.click("socket");
  return { orb, gear };
}

export const clickTimes = (target, name, count) => Promise.all(Array.from({ length: count }, () => target.click(name)));

/** Checks values of a character or a row, stored or default. */
export function expectValues(target, expected) {
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, target.get(name)]))).toEqual(
    Object.fromEntries(Object.entries(expected).map(([name, value]) => [name, `${value}`])),
  );
}

/** The calls that the workers make during an action. */
export async function callsDuring(sheet, action) {
  sheet.calls.length = 0;
  await action();
  return sheet.calls.filter(({ name }) => !/^(get(Active|Translation)|generate)/.test(name));
}

export const writesDuring = async (sheet, action) =>
  (await callsDuring(sheet, action)).filter(({ name }) => name === "setAttrs").map(({ args }) => args[0]);

export async function expectRefusal(sheet, action, reason) {
  const { notice: _, ...before } = sheet.attrs();
  await action();
  const { notice, ...after } = sheet.attrs();
  expect(notice).toBe(reason);
  expect(after).toEqual(before);
}

export async function expectSettled(sheet) {
  expect(await writesDuring(sheet, () => sheet.reopen())).toEqual([]);
}

export async function exported(sheet) {
  await sheet.click("export");
  return JSON.parse(sheet.get("transfer"));
}

export async function importText(sheet, text) {
  await sheet.set("transfer", typeof text === "string" ? text : JSON.stringify(text));
  await sheet.click("import");
}

/** Stored attributes for any number of plain orbs. */
export const manyOrbs = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`repeating_orbs_-Orb${1000 + index}_fire`, index + 1]),
  );
