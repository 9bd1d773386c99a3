import { expect, test } from "vitest";
import { openOurSheet } from "./our-sheet.ts";
import { lastMessage, newCharacter, pressCard, selectToken, switchTo, useBrowser } from "./support.ts";

const visitor = useBrowser();

test("two heroes and two foes play an evening: creation, a fight, an award, a merge and a chapter's end", async () => {
  const { page, frame, quiet, pause, press, type, named, tab } = await openOurSheet(await visitor());
  const button = (name) => frame.getByRole("button", { name, exact: true });
  const field = (name) => frame.getByRole("textbox", { name, exact: true });
  const shown = (name) => named(`attr_${name}`).innerText();
  const health = async () => Number(await named("attr_health").inputValue());
  const rolled = async () => Number(await lastMessage(page).locator(".sheet-roll").innerText());
  const answer = (label) => pause().then(() => pressCard(page, label));
  async function choose(name, option) {
    await frame.getByRole("combobox", { name, exact: true }).selectOption(option);
    await quiet();
  }
  async function addRow(list, name) {
    await press(frame.locator(`.ow-list-${list} .repcontrol_add`));
    await type(frame.locator(`.ow-list-${list} .repitem .ow-row-name`), name);
  }
  async function forge(name, level) {
    await tab("orbs");
    await type(field("Ratio or name"), name);
    await type(field("Level"), level);
    await press(button("Forge"));
  }

  /** As the Guide has it. Two points of Fire give Power 2, so the weapon's damage comes to 3. */
  async function createHero(name, skill, weapon) {
    await newCharacter(page, name);
    await tab("advances");
    await choose("Starting rank in Skills", "Good");
    await choose("Starting rank in Traits", "Fair");
    expect(await shown("creation_count")).toBe("4 of 7");
    await forge("fire", "2");
    await press(frame.getByRole("checkbox", { name: "Select" }));
    await tab("gear");
    await addRow("gear", weapon);
    await choose("Skill", skill);
    await type(field("Damage"), "1");
    await press(frame.getByRole("checkbox", { name: "Equipped" }));
    await press(button("Socket"));
    await tab("character");
    await choose(skill, "Great (+3)");
    await addRow("traits", "Stubborn");
    await addRow("extras", "Lucky coin");
    expect(await shown("power")).toBe("2");
  }
  await createHero("Ada", "Finesse", "Rapier");
  await createHero("Brom", "Might", "Maul");
  for (const [name, kind] of Object.entries({ Thief: "Dockside cutpurse", Hound: "Cinder hound" })) {
    await newCharacter(page, name);
    await press(button(kind));
    await press(button("Join turn order"));
  }

  const harmOf = (attack, defence, damage) => (attack < defence ? 0 : Math.max(1, attack - defence + damage));
  const fights = [
    { hero: "Ada", weapon: "Rapier", foe: "Hound", attack: 2, damage: 1, defence: 2, left: 5 },
    { hero: "Brom", weapon: "Maul", foe: "Thief", attack: 1, damage: 0, defence: 1, left: 3 },
  ];
  for (let { hero, weapon, foe, attack, damage, defence, left } of fights) {
    // The foe strikes first, and the hero rerolls the defence.
    await switchTo(page, foe);
    await press(button("Attack"));
    await switchTo(page, hero);
    await pressCard(page, "Defend");
    expect(await health()).toBe(Math.max(0, 6 - harmOf(attack, await rolled(), damage)));
    await answer("Lucky coin");
    expect(await health()).toBe(Math.max(0, 6 - harmOf(attack, await rolled(), damage)));
    expect(await frame.getByRole("checkbox", { name: "Used" }).isChecked()).toBe(true);

    await selectToken(page, foe);
    while (left > 0) {
      await press(button(weapon));
      const total = (await rolled()) + 1;
      await press(button("+1"));
      expect(await rolled()).toBe(total);
      await answer("Defend");
      left = Math.max(0, left - harmOf(total, defence, 3));
      expect(await lastMessage(page).innerText()).toMatch(total < defence ? "misses" : new RegExp(`is (now )?${left}`));
    }
    await switchTo(page, foe);
    expect([await health(), await shown("notice")]).toEqual([0, expect.stringContaining("out of the scene")]);
  }

  // Ada finds an orb, and awards it, so that Brom has its twin.
  await switchTo(page, "Ada");
  await forge("wind", "2");
  await press(button("Award").last());
  await switchTo(page, "Brom");
  await pressCard(page, "Take");
  expect(await lastMessage(page).innerText()).toMatch(/Brom\s+Took Pure Wind/);

  await tab("orbs");
  for (const index of [0, 1]) await press(frame.getByRole("checkbox", { name: "Select" }).nth(index));
  expect(await shown("recipe_lightning_lack")).toBe("Add 1 Wind");
  await press(button("Merge"));
  expect(await shown("notice")).toBe("Merged 2 orbs into Dual Fire/Wind (1:0:1:0), level 2.");
  await tab("character");
  expect([await shown("power"), await shown("speed")]).toEqual(["1", "1"]);

  for (const hero of ["Brom", "Ada"]) {
    await switchTo(page, hero);
    await tab("advances");
    await press(frame.getByText("Did you stand by an ally?"));
    await press(button("End chapter"));
    expect(await lastMessage(page).innerText()).toMatch(new RegExp(`${hero}\\s+Chapter 1 ends\\s+Earned 1 XP`));
    await press(frame.getByRole("button", { name: "Advance Skills" }));
  }
  await page.reload();
  await quiet();
  expect([await health(), await shown("ledger_text")]).toEqual([6, "Chapter 1: 1 XP. Bought Skills +1."]);
}, 300_000);
