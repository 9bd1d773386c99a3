import { expect, test } from "vitest";
import { DAMAGED, expectNothingDone, expectWhispered, pressForged } from "../support/cards.ts";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { addOrb, expectSettled, expectValues, namesIn, pointsOf, wield } from "../support/play.ts";

inEveryEdition((open) => {
  async function award() {
    const gm = await open({ attrs: { character_name: "GM" } });
    const { orb } = await wield(gm, [4, 6, 0, 0], "Glutstein \u{1f525}");
    await orb.click("award");
    return { gm, orb, card: gm.chat.at(-1), taker: await gm.openCharacter({ attrs: { character_name: "Ada" } }) };
  }

  test("whoever presses Take gets an unsocketed twin, and a card says so", async () => {
    const { gm, orb, card, taker } = await award();
    expect(card.text).toMatch(/^GM Glutstein . Magma \(2:3:0:0\), level 2\sPower \+1, Guard \+1, Might \+1 Take /u);
    // The card holds the orb, so it can be given away.
    await orb.remove();
    await taker.clickCard("Take");
    expect(taker.rows("orbs").map(pointsOf)).toEqual([[4, 6, 0, 0]]);
    expectValues(taker.rows("orbs")[0], { name: "Glutstein \u{1f525}", gear: "", selected: 0, recipe: "magma" });
    expect(gm.chat.at(-1).text).toBe("Ada Took Glutstein \u{1f525} Magma (2:3:0:0), level 2");
    await expectSettled(taker);
  });

  test("each character takes once from each card, double clicks and reloads included", async () => {
    const { gm, orb, card, taker } = await award();
    await Promise.all([taker.clickCard("Take"), taker.clickCard("Take")]);
    await taker.reopen();
    const reason = "This character has already taken Glutstein \u{1f525} from that card.";
    await expectWhispered(taker, () => taker.clickCard("Take"), reason);
    await gm.clickCard("Take", { card });
    await orb.click("award");
    await taker.clickCard("Take");
    expect([taker.rows("orbs").length, gm.rows("orbs").length]).toEqual([2, 2]);
  });

  test("Undo gives the orb up, and the card can be pressed again", async () => {
    const { taker } = await award();
    await taker.clickCard("Take");
    await taker.click("undo");
    expect(taker.rows("orbs")).toEqual([]);
    await taker.clickCard("Take");
    expect(taker.rows("orbs")).toHaveLength(1);
  });
});

test("an orb that a card cannot carry is not awarded", async () => {
  const sheet = await openSource();
  for (const [points, name, reason] of [
    [[0, 0, 0, 0], "A", "A has no points to award."],
    [["x", 1, 0, 0], "B", "B has no points to award."],
    [[1, 0, 0, 0], "n".repeat(201), "A card carries a name of up to 200 characters. Shorten this one."],
  ]) {
    const orb = await addOrb(sheet, points, { name });
    await expectNothingDone(sheet, () => orb.click("award"), reason);
  }
});

test("a damaged, forged or out-of-range award changes nothing", async () => {
  const sheet = await openSource();
  await expectWhispered(sheet, () => sheet.send("%{selected|card-take||1-x}"), DAMAGED);
  for (const values of [
    [],
    [0, "A", 1, 0, 0, 0],
    [7, 7, 1, 0, 0, 0],
    [7, "n".repeat(201), 1, 0, 0, 0],
    [7, "A", 1, 0, 0],
    [7, "A", 1, 0, 0, 0, 1],
    [7, "A", 0, 0, 0, 0],
    ...[1000, -1, 1.5, "1"].map((fire) => [7, "A", fire, 1, 0, 0]),
  ]) {
    await expectWhispered(sheet, () => pressForged(sheet, "card-take", values), DAMAGED);
  }
  await pressForged(sheet, "card-take", [7, "A", 999, 0, 0, 0]);
  expect(namesIn(sheet, "orbs")).toEqual(["A"]);
});

test("a foe takes no orb, and the card is still good for a hero", async () => {
  const sheet = await openSource();
  await (await addOrb(sheet, [1, 0, 0, 0])).click("award");
  const taker = await sheet.openCharacter({ attrs: { role: "foe" } });
  const reason = "A foe cannot take Pure Fire. Select a hero's token, then press.";
  await expectWhispered(taker, () => taker.clickCard("Take"), reason);
  await taker.set("role", "hero");
  await taker.clickCard("Take");
  expect(taker.rows("orbs")).toHaveLength(1);
});
