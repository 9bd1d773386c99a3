import { expect, test } from "vitest";
import { answer, enter, openPanel, press, sample, say, styleOf } from "./page-sample.ts";
import {
  lastMessage,
  newCharacter,
  pageFile,
  pressCard,
  selectToken,
  settled,
  switchTo,
  useBrowser,
  visit,
} from "./support.ts";

const visitor = useBrowser();
const play = async () => visit(await visitor(), pageFile(sample));

test("a roll asks its query, fills the turn order, and posts a card that only chat's rules style", async () => {
  const { page, sheet } = await play();
  await enter(sheet.getByLabel("Name"), "<i>Ada</i>");
  await press(sheet, "Hit");
  await page.getByRole("dialog", { name: "Bonus" }).press("Escape");
  await settled(page);
  await press(sheet, "Hit");
  await answer(page, "5");
  const card = page.locator("#chat .sheet-card");
  expect(await card.innerText()).toBe("<i>Ada</i> hits for 6 Again");
  expect([await styleOf(card, "color"), await styleOf(card, "fontStyle")]).toEqual(["rgb(0, 0, 128)", "normal"]);
  await expect.poll(() => page.locator("#turn-list").textContent()).toBe("<i>Ada</i>6");
  await card.getByRole("link", { name: "Again" }).click();
  await sheet.getByText("Double: 4").waitFor();

  await page.getByRole("switch", { name: "Dark" }).check();
  expect(await styleOf(card, "color")).toBe("rgb(0, 80, 0)");
  await page.reload();
  expect(await sheet.locator("body").getAttribute("class")).toBe("sheet-darkmode");
});

test("chat takes commands, and quotes one that it cannot roll", async () => {
  const { page } = await play();
  for (const text of ["/w gm [[3d1]]", "/roll 1d6 + banana"]) {
    await say(page, text);
  }
  expect(await page.locator("#chat .private").innerText()).toMatch(/\(to gm\):\s+3/);
  expect(await page.locator("#chat .error").innerText()).toContain("banana");
});

test("a card's button acts for the selected token, which follows the open sheet until another is chosen", async () => {
  const { page, sheet } = await play();
  await newCharacter(page, "Ada");
  await newCharacter(page, "Goblin");
  await press(sheet, "Hit");
  await answer(page, "0");
  await pressCard(page, "Again");
  await selectToken(page, "Ada");
  await pressCard(page, "Again");
  await pressCard(page, "Again");
  expect(await sheet.getByLabel("Might").inputValue()).toBe("2");
  await selectToken(page, "None");
  await pressCard(page, "Again");
  expect(await lastMessage(page).innerText()).toMatch(/token/i);

  await page.locator("#characters :checked").press("ArrowLeft");
  await sheet.getByText("Double: 6").waitFor();
  expect(await page.locator("#tokens label:has(:checked)").innerText()).toBe("Ada");
});

test("a roll shows the chat, or marks its tab while an inspector is being read", async () => {
  const { page, sheet } = await play();
  for (const [panel, selected, name] of [
    ["Compendium", true, "Chat"],
    ["Activity", false, "Chat has a new message"],
  ]) {
    await openPanel(page, panel);
    await press(sheet, "Hit");
    await answer(page, "0");
    await page.getByRole("tab", { name, selected }).waitFor();
  }
});

test("an unknown name is named, a target is asked for, and pasted lines are a message each", async () => {
  const { page, sheet } = await play();
  await newCharacter(page, "Ada");
  await enter(sheet.getByLabel("Might"), "7");
  await newCharacter(page, "Bo");
  await switchTo(page, "Character 1");
  for (const text of ["@{Nobody|might}", "/w Nobody hi"]) {
    await say(page, text);
    await settled(page);
  }
  expect(await page.locator("#chat .error").allInnerTexts()).toEqual(
    Array(2).fill(expect.stringContaining('"Nobody"')),
  );

  await say(page, "Might @{target|might}");
  await page.getByRole("dialog").getByRole("combobox").selectOption("Ada");
  await page.keyboard.press("Enter");
  await page.locator("#chat").getByText("Might 7").waitFor();

  await say(page, "one\n/w Ada two\r\n\nthree");
  await expect.poll(() => page.locator("#chat .content").allInnerTexts()).toEqual(["Might 7", "one", "two", "three"]);
});
