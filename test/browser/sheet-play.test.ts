import { expect, test } from "vitest";
import { openOurSheet } from "./our-sheet.ts";
import { useBrowser } from "./support.ts";

const visitor = useBrowser();

test("a player makes a character, advances it, forges, merges, sockets, rolls and reloads", async () => {
  const { page, frame, quiet, press, type, named, tab } = await openOurSheet(await visitor());
  const button = (name) => frame.getByRole("button", { name });
  const notice = () => named("attr_notice").textContent();

  await type(frame.getByRole("textbox", { name: "Character name" }), "Isaura");
  await frame.getByRole("combobox", { name: "Finesse" }).selectOption("Good (+2)");
  await tab("advances");
  await frame.getByRole("combobox", { name: "Starting rank in Traits" }).selectOption("Good");
  await tab("settings");
  await type(frame.getByRole("textbox", { name: "XP", exact: true }), "11");
  await tab("advances");
  await press(frame.getByText("Did you stand by an ally?"));
  await press(button("End chapter"));
  await button("Advance Skills").click({ clickCount: 4 });
  await quiet();
  expect(await frame.locator(".ow-rank:visible").allTextContents()).toEqual(["Good", "Good", "Poor"]);
  expect(await named("attr_xp").textContent()).toBe("2");
  await press(button("Show the whole track"));
  await frame.locator(".ow-box").nth(9).click();
  expect(await frame.locator(":checked + .ow-box").count()).toBe(6);

  await tab("orbs");
  await type(frame.getByRole("textbox", { name: "Ratio" }), "1:1:5:2");
  for (const level of ["2", "3"]) {
    await type(frame.getByRole("textbox", { name: "Level" }), level);
    await press(button(/^Forge$/));
  }
  for (const index of [0, 1]) await press(frame.locator(".repitem .ow-orb-pick .ow-orb").nth(index));
  expect(await named("attr_merge_preview").textContent()).toContain("Tempest (1:1:5:2), level 5");
  await press(button(/^Merge$/));
  await press(frame.getByRole("checkbox", { name: "Select" }));

  await tab("gear");
  await press(button("+Add"));
  await type(frame.getByRole("textbox", { name: /^Name$/ }), "Glaive");
  await frame.getByRole("combobox", { name: "Skill" }).selectOption("Finesse");
  await press(frame.getByRole("checkbox", { name: "Equipped" }));
  await press(button(/^Socket$/));
  expect(await notice()).toBe("Socketed Tempest in Glaive.");
  await press(button("Use"));
  expect(await page.locator("#chat .sheet-card").last().innerText()).toMatch(
    /Isaura\s+Glaive\s+\d\s+\w+\s+Dice.*Skill\s+Finesse.*Tempest/s,
  );

  await press(button("Modify"));
  await press(frame.locator(".repcontrol_del:visible"));
  await page.reload();
  await quiet();
  await press(button("Undo deleting Glaive"));
  expect(await named("attr_speed").textContent()).toBe("4");
});

async function openReversal(options) {
  const sheet = await openOurSheet(await visitor(options));
  await sheet.tab("reversal");
  await sheet.named("attr_memory_size").selectOption("4");
  await sheet.press(sheet.named("act_memory_new"));
  const deck = (await sheet.frame.locator("[name=attr_memory_deck]").inputValue()).split(",");
  const [first, second] = ["0", "1"].map((face) => [deck.indexOf(face), deck.lastIndexOf(face)]);
  const card = (place) => sheet.named(`act_memory_card_${place}`);
  return { ...sheet, first, second, card, face: (place) => card(place).locator(".ow-face-label") };
}

test.each(["no-preference", "reduce"])(
  "with reduced motion at %s, a miss turns back by itself, and a game is won",
  async (reducedMotion) => {
    const { page, frame, press, named, first, second, card, face } = await openReversal({ reducedMotion });
    // Each card's face at the instant that its state changes, since a slow machine may miss the second that it shows.
    await frame.locator(".ow-cards").evaluate((cards) => {
      globalThis.seen = new Set();
      const look = () => {
        for (const each of cards.querySelectorAll(".ow-card")) {
          const state = each.previousElementSibling.previousElementSibling.value;
          const [face, badge] = [".ow-face-label", ".ow-match"].map((part) => each.querySelector(part));
          const shows = (part) => part.checkVisibility({ visibilityProperty: true });
          if (face.textContent && shows(face))
            globalThis.seen.add(shows(badge) ? `${state} ${badge.textContent}` : state);
        }
      };
      new MutationObserver(look).observe(cards, { subtree: true, attributes: true, childList: true });
    });

    await press(card(second[0]));
    await press(card(first[0]));
    for (const place of [first[0], second[0]]) await face(place).waitFor({ state: "hidden" });
    expect(
      await card(first[0])
        .locator(".ow-back")
        .evaluate((back) => getComputedStyle(back).transform),
    ).toMatch(/^none|^matrix\(1,/);

    const { x } = await card(3).boundingBox();
    for (const place of [...first, ...second]) await press(card(place));
    await face(second[1]).waitFor({ state: "hidden" });
    expect((await card(3).boundingBox()).x).toBe(x);
    expect(await frame.locator(".ow-cards").evaluate(() => [...globalThis.seen].sort())).toEqual([
      "gone Match!",
      "miss",
      "up",
    ]);
    await press(named("roll_memory_score"));
    expect(await page.locator("#chat").innerText()).toContain("Cleared 4 cards. Moves: 3. Peeks: 0.");
    expect(await named("attr_memory_best_0").textContent()).toBe("3 (moves 3, peeks 0)");
  },
);

test("Escape, or a click beside the cards, turns a single card back", async () => {
  const { page, frame, quiet, press, named, card, face } = await openReversal();
  await card(0).focus();
  await page.keyboard.press("Enter");
  await face(0).waitFor();
  await page.keyboard.press("Escape");
  await quiet();
  await press(card(1));
  await frame.locator(".ow-felt").click({ position: { x: 8, y: 30 } });
  await quiet();
  expect([await named("attr_memory_peeks").textContent(), await face(1).textContent()]).toEqual(["2", ""]);
});
