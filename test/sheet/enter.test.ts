import { fireEvent } from "@testing-library/dom";
import { expect, test } from "vitest";
import { openBuilt } from "../support/editions.ts";

test("Enter in a field, a checkbox or a tab presses no button", async () => {
  const sheet = await openBuilt();
  await sheet.addRow("orbs", { fire: 2 });
  await sheet.click("end_chapter");
  const [first] = sheet.document.querySelectorAll("button");
  expect([first.type, first.disabled, first.hidden]).toEqual(["submit", true, true]);

  sheet.chat.length = 0;
  const before = sheet.attrs();
  const inputs = [...sheet.document.querySelectorAll("input:not([type=hidden])")];
  expect(new Set(inputs.map(({ type }) => type))).toEqual(new Set(["text", "checkbox", "radio"]));
  for (const input of inputs) fireEvent.keyDown(input, { key: "Enter" });
  await sheet.settle();
  expect([sheet.attrs(), sheet.chat]).toEqual([before, []]);

  // Without that first button, the same key would press another.
  first.remove();
  fireEvent.keyDown(inputs[0], { key: "Enter" });
  await sheet.settle();
  expect(sheet.attrs()).not.toEqual(before);
});
