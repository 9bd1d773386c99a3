import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { expectSettled, expectValues, exported } from "../support/play.ts";

const each = (sheet, name, count = 4) =>
  Array.from({ length: count }, (_, place) => sheet.get(`memory_${name}_${place}`));
const turn = (sheet, ...places) => Promise.all(places.map((place) => sheet.click(`memory_card_${place}`)));
// Stored in full, since one of the unknowns has an unwritten hidden input read as blank.
const faceDown = Object.fromEntries([0, 1, 2, 3].map((place) => [`memory_state_${place}`, "down"]));
const dealt = {
  memory_size: 4,
  memory_deck: "0,1,0,1",
  memory_moves: 0,
  memory_peeks: 0,
  ...faceDown,
  tab: "reversal",
};

inEveryEdition((open) => {
  test("a first click deals twelve cards, and shows only that one", async () => {
    const sheet = await open();
    await turn(sheet, 3);
    expect(sheet.get("memory_deck").split(",").sort().join("")).toBe("001122334455");
    expect(each(sheet, "face", 12).map(Boolean)).toEqual(Array.from({ length: 12 }, (_, place) => place === 3));
    expect(each(sheet, "colour", 13).slice(11)).toEqual(["", "absent"]);
    expectValues(sheet, { memory_columns: 4, notice: `${sheet.get("memory_face_3")}. Find its twin.` });
  });

  test("a miss shows both cards, and the next click is not lost", async () => {
    const sheet = await open({ attrs: dealt });
    await turn(sheet, 0, 1);
    expect(each(sheet, "face")).toEqual(["Fire", "Earth", "", ""]);
    expectValues(sheet, {
      memory_moves: 1,
      memory_state_1: "miss",
      memory_colour_1: "a0 b20 c20",
      notice: "No match.",
    });
    await turn(sheet, 2, 0);
    expect(each(sheet, "state")).toEqual(["gone", "down", "gone", "down"]);
    expectValues(sheet, {
      memory_moves: 2,
      notice: "Match!",
      memory_result: "",
      memory_result_chat: "No board cleared yet.",
    });
  });

  test("leaving the tab turns a miss down", async () => {
    const sheet = await open({ attrs: dealt });
    await turn(sheet, 0, 1);
    await sheet.fire("change:tab");
    expect(sheet.get("memory_state_0")).toBe("miss");
    await sheet.set("tab", "orbs");
    expect([...each(sheet, "state"), ...each(sheet, "face")].join("")).toBe("down".repeat(4));
  });

  test("turning a single card back is a peek", async () => {
    const sheet = await open({ attrs: dealt });
    await sheet.click("memory_cancel");
    expectValues(sheet, { memory_peeks: 0, notice: "" });
    await turn(sheet, 0, 0, 1);
    await sheet.click("memory_cancel");
    expectValues(sheet, { memory_peeks: 2, memory_moves: 0, memory_state_1: "down", notice: "Turned back: one peek." });
  });

  test("a game survives closing the sheet, and a new size waits for the next deal", async () => {
    const first = await open({ attrs: dealt });
    await turn(first, 0, 2, 1);
    await first.set("memory_size", 36);
    const sheet = await open({ attrs: first.attrs() });
    expectValues(sheet, { memory_state_1: "up", memory_columns: 2, memory_colour_4: "absent" });
    expectValues(sheet, { memory_size_note: "The next deal will have 36 cards." });
    await expectSettled(sheet);
    await sheet.click("memory_new");
    expectValues(sheet, { memory_size_note: "" });
    expectValues(sheet, { memory_state_0: "down", memory_moves: 0, memory_columns: 6, notice: "Dealt 36 cards." });
  });
});

test("every face of the largest board has its own label", async () => {
  const memory_deck = Array.from({ length: 36 }, (_, place) => place % 18).join();
  const sheet = await openSource({ attrs: { memory_deck } });
  for (let face = 0; face < 18; face++) await turn(sheet, face, face + 18);
  const faces = each(sheet, "face", 18);
  expect(new Set(faces).size).toBe(18);
  expect([faces[3], faces[4], faces[16], faces[17]]).toEqual(["Water", "Steam", "Fire and Wind", "Earth and Water"]);
});

test("clearing the board enters that size's table, once", async () => {
  const memory_scores =
    '{"4": [{"moves": 2, "peeks": 0}, {"moves": 9}, 7, {"moves": 9, "peeks": 0}], "6": [{"moves": 3, "peeks": 0}]}';
  const sheet = await openSource({ attrs: { ...dealt, memory_scores } });
  await turn(sheet, 0, 0, 0, 2, 1, 3, 3);
  expect(each(sheet, "best")).toEqual(["2 (moves 2, peeks 0)", "3 (moves 2, peeks 1)", "9 (moves 9, peeks 0)", ""]);
  expectValues(sheet, {
    notice: "Match! The board is clear.",
    memory_result: "Cleared 4 cards. Moves: 2. Peeks: 1.",
  });
  // What is posted is the top of the table on show.
  expectValues(sheet, { memory_result_chat: "Cleared 4 cards. Moves: 2. Peeks: 0." });
  await sheet.set("memory_size", 6);
  expect(each(sheet, "best", 2)).toEqual(["3 (moves 3, peeks 0)", ""]);
  expectValues(sheet, { memory_result_chat: "Cleared 6 cards. Moves: 3. Peeks: 0." });
  expect(JSON.parse((await exported(sheet)).memory_scores)[4]).toHaveLength(3);
});

test("a deck too big for the game's sizes is dealt afresh", async () => {
  const sheet = await openSource({ attrs: { memory_deck: Array(40).fill(0).join() } });
  await turn(sheet, 0);
  expect(sheet.get("memory_deck").split(",")).toHaveLength(12);
});
