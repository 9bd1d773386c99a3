import { expect, test } from "vitest";
import { lastMessage, newCharacter, pressCard, selectToken, settled, switchTo, useBrowser } from "../support.ts";
import { answer, enter, openPanel, press, sample, say, styleOf } from "./sample.ts";

const visitor = useBrowser();
const play = (options = undefined) => visitor.play(sample, options);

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
  for (const text of ['/as "The Crow" caw', "/desc Rain falls.", "/w gm [[3d1]]", "/roll 1d6 + banana"]) {
    await say(page, text);
  }
  await settled(page);
  expect(await page.locator("#chat .by").allTextContents()).toEqual(["The Crow:", "Character 1 (to gm):"]);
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
  expect(await lastMessage(page).innerText()).toMatch(/^Select a token first[^{}|]*$/);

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

async function enterTurns(page, turns) {
  for (const [name, total] of Object.entries(turns)) {
    await newCharacter(page, name);
    await say(page, `[[${total} &{tracker}]]`);
  }
  await settled(page);
}

test("the turn order follows renaming and deleting, and a tie is in the order of rolling until it is changed", async () => {
  const { page } = await play();
  const turns = () => page.locator("#turn-list li").allTextContents();
  await enterTurns(page, { Ada: 9, Bo: 5, Cy: 1 });
  await selectToken(page, "Ada");
  await say(page, "[[5 &{tracker}]]");
  await expect.poll(turns).toEqual(["Bo5", "Ada5", "Cy1"]);
  await page.getByRole("button", { name: "Tied: put Ada before Bo" }).press("Enter");
  expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Tied: put Bo before Ada");

  await press(page, "Rename");
  await answer(page, "Cyra");
  await expect.poll(turns).toEqual(["Ada5", "Bo5", "Cyra1"]);
  await press(page, "Delete");
  await press(page.getByRole("dialog"), "Delete");
  await expect.poll(turns).toEqual(["Ada5", "Bo5"]);
});

test("on a phone a card shows whole beside a long turn order, and one that is too tall shows its start", async () => {
  const { page } = await play({ viewport: { width: 360, height: 640 } });
  await page.getByRole("tab", { name: "Chat" }).click();
  await enterTurns(page, { "Goblin chief": 3, "Goblin archer": 4, "Grey wolf": 5, "Ada Lovelace": 6 });
  async function roomAround(lines) {
    await say(page, `&{template:default} {{Total=[[7]]}} ${[...lines].map((line) => `{{${line}=1}}`).join(" ")}`);
    await settled(page);
    const [card, chat] = [await lastMessage(page).boundingBox(), await page.locator("#chat").boundingBox()];
    return { start: card.y >= chat.y - 1, end: card.y + card.height <= chat.y + chat.height + 1 };
  }
  for (const viewport of [
    { width: 360, height: 640 },
    { width: 740, height: 360 },
  ]) {
    await page.setViewportSize(viewport);
    expect(await roomAround("abc")).toEqual({ start: true, end: true });
    expect(await roomAround("abcdefghijklmnop")).toEqual({ start: true, end: false });
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(viewport.height);
  }
});
