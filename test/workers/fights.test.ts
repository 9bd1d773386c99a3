import { expect, test } from "vitest";
import {
  asIsaura,
  DAMAGED,
  EVEN,
  expectNothingDone,
  expectWhispered,
  fightWith,
  HARMLESS,
  OUTDATED,
  pressForged,
  roll,
  withDice,
} from "../support/cards.ts";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { game } from "../support/game.ts";
import { expectSettled, expectValues, exported, importText } from "../support/play.ts";

const ANSWERED = "This character has already defended against that attack. Undo that to defend again.";

inEveryEdition((open) => {
  const fight = (options?) => fightWith(open, options);

  test("one exchange of blows is four clicks, and each card shows the sum", async () => {
    const { hero, foe, attack, defend } = await fight();
    await attack();
    await foe.clickCard("Defend");
    await foe.click("foe_attack");
    await defend();
    expect(hero.chat.slice(1).map(({ text }) => text.split(" Trait +1")[0])).toEqual([
      "Golem Defend 1 Fair Against Isaura Vell: 5, damage 3 Guard 3 Margin 4 + damage 3 − guard 3 = 4 harm. Health is now 6.",
      "Golem Attack 3 Great Damage 2 Defend Select your token, then press.",
      "Isaura Vell Defend 1 Fair Dice -4 (− − − −) Skill Finesse +3 Gear +2 from Gale's Eye Against Golem: 3, damage 2 " +
        "Guard 1 Margin 2 + damage 2 − guard 1 = 3 harm. Health is now 1.",
    ]);
    expect([hero.get("health"), foe.get("health")]).toEqual(["1", "6"]);
  });

  test("Undo takes a hit back, and lets the card be answered again", async () => {
    const { foe, attack } = await fight();
    await attack();
    await foe.clickCard("Defend");
    await foe.clickCard("Defend", { card: foe.chat[0] });
    expectValues(foe, { health: 6, notice: ANSWERED });
    await foe.click("undo");
    expectValues(foe, { health: 10, notice: "Undid the defence." });
    await foe.clickCard("Defend");
    expectValues(foe, { health: 6 });
  });

  test("several characters can answer one card, and a foe's next attack is a new one", async () => {
    const { hero, foe, defend } = await fight();
    const other = await hero.openCharacter({ attrs: { character_name: "Other" } });
    for (const health of [1, 0]) {
      await foe.click("foe_attack");
      await withDice(hero, EVEN, () => other.clickCard("Defend"));
      await defend();
      expect([other.get("health"), hero.get("health")]).toEqual([`${health}`, `${health}`]);
    }
    expect(hero.get("notice")).toContain("Health is 0: out of the scene.");
  });

  test("an attack that a trait or a reroll has replaced is out of date, whatever was rolled since", async () => {
    const { hero, foe, attack } = await fight();
    const first = await attack();
    await hero.rows("traits")[0].click("invoke");
    const second = hero.chat.at(-1);
    const third = await roll(hero, "reroll", [1, 0, 0, 0], hero.rows("extras")[1]);
    await roll(hero, "lore");
    for (const card of [first, second]) await expectWhispered(foe, () => foe.clickCard("Defend", { card }), OUTDATED);
    await foe.clickCard("Defend", { card: third });
    expectValues(foe, { health: 4 });
  });

  test("an attack that is changed after the defence does no harm twice", async () => {
    const { hero, foe, attack } = await fight();
    await attack();
    await foe.clickCard("Defend");
    await hero.rows("traits")[0].click("invoke");
    await expectWhispered(foe, () => foe.clickCard("Defend"), ANSWERED);
    await foe.click("undo");
    await foe.clickCard("Defend");
    expectValues(foe, { health: 5 });
  });

  test("a trait or a reroll on a defence works the harm out afresh", async () => {
    const { hero, foe, defend } = await fight();
    await hero.set("health", 2);
    await foe.click("foe_attack");
    await defend();
    await hero.clickCard("Raised on a barge");
    expectValues(hero, { health: 0, last_roll: 2 });
    await withDice(hero, EVEN, () => hero.clickCard("Grandmother's tongs"));
    expectValues(hero, { health: 2, last_roll: 6, notice: "The attack misses." });
    await hero.click("undo");
    expect([hero.get("health"), hero.rows("extras")[1].get("used")]).toEqual(["0", "0"]);
  });

  test("a defence stands once health has changed, by hand or by Undo", async () => {
    const { hero, foe, defend } = await fight();
    for (const change of [() => hero.click("undo"), () => hero.set("health", 6)]) {
      await foe.click("foe_attack");
      await defend();
      await change();
      const reason = "Health has changed since that defence, so it stands.";
      await expectWhispered(hero, () => hero.clickCard("Raised on a barge"), reason);
    }
  });

  test("a defence asks for its modifier, and one that is cancelled can be made again", async () => {
    const { hero, foe, defend } = await fight({ answers: { Modifier: null } });
    await hero.set("modifier", "ask");
    await foe.click("foe_attack");
    await expectNothingDone(hero, () => hero.clickCard("Defend"), hero.attrs().notice);
    hero.answer("Modifier", "1");
    await defend();
    expectValues(hero, { health: 2, last_roll: 2 });
  });

  test("a foe rolls no dice, takes no modifier, and has its own menu", async () => {
    const foe = await open({ attrs: { character_name: "Hound", modifier: "ask" } });
    await foe.addRow("traits", { name: "Keen" });
    await foe.click("foe_hound");
    await foe.click("initiative_tracker");
    await foe.click("defend");
    await foe.click("menu");
    expect(foe.chat.map(({ text }) => text)).toEqual([
      "Hound Initiative 4",
      `Hound Defend 2 Good Guard 0 ${HARMLESS}`,
      "Hound Chat menu Attack Defend Initiative Join turn order",
    ]);
    expect([foe.turnOrder, foe.queries]).toEqual([[{ name: "Hound", total: 4 }], []]);
    await foe.set("foe_attack", -2);
    await foe.clickCard("Attack");
    expect(foe.chat.at(-1).text).toMatch(/^Hound Attack -2 Terrible Damage 1 Defend/);
  });
});

test.each([
  [0, 9, 10, "The attack misses."],
  [1, 5, 8, "Margin 0 + damage 5 − guard 3 = 2 harm. Health is now 8."],
  [" +2 ", "", 9, "Margin 1 + damage 0 − guard 3, but at least 1 harm. Health is now 9."],
  [99, 0, 0, "Margin 98 + damage 0 − guard 3 = 95 harm. Health is 0: out of the scene."],
])("Take a hit of %j with damage %j leaves a golem %i", async (hit_attack, hit_damage, health, notice) => {
  const foe = await openSource({ attrs: { hit_attack, hit_damage }, tokenSelected: false });
  await foe.click("foe_golem");
  await foe.click("take_hit");
  expectValues(foe, { health, notice });
  expect(foe.chat.at(-1).text).toContain(notice);
});

test("a roll refuses a bad number that it rests on, and no other", async () => {
  const sheet = await openSource({ attrs: { hit_attack: 3 } });
  const gear = await sheet.addRow("gear", { damage: "x" });
  await expectWhispered(sheet, () => gear.click("use"), "Damage must be a whole number from 0 to 9.");
  for (const [role, name, rule, buttons] of [
    ["hero", "might", "Might must be a whole number from 0 to 8.", ["might", "strike"]],
    ["hero", "finesse", "Finesse must be a whole number from 0 to 8.", ["defend", "take_hit"]],
    ["foe", "foe_attack", "Attack must be a whole number from -20 to 99.", ["foe_attack"]],
    ["foe", "foe_damage", "Damage must be a whole number from 0 to 99.", ["foe_attack"]],
    ["foe", "foe_defence", "Defence must be a whole number from -20 to 99.", ["defend", "take_hit"]],
    ["foe", "foe_guard", "Guard must be a whole number from 0 to 99.", ["defend", "take_hit"]],
  ]) {
    await sheet.set("role", role);
    await sheet.set(name, "3x", { source: "api" });
    for (const button of buttons) {
      await (button === "take_hit" ? expectNothingDone : expectWhispered)(sheet, () => sheet.click(button), rule);
    }
    expect((await roll(sheet, "initiative", role === "foe" ? [] : EVEN)).text).toContain("Initiative 0");
    await sheet.set(name, 0, { source: "api" });
  }
  await sheet.set("foe_initiative", 100);
  await expectWhispered(
    sheet,
    () => sheet.click("initiative_tracker"),
    "Initiative must be a whole number from -20 to 99.",
  );
  expect(sheet.turnOrder).toEqual([]);
});

test("a preset foe keeps its kind through edits, export and Undo", async () => {
  const sheet = await openSource();
  expectValues(sheet, { "ow-foe-label": "" });
  await sheet.click("foe_golem");
  await sheet.click("foe_hound");
  expectValues(sheet, { "ow-foe-label": "Cinder hound" });
  await sheet.click("undo");
  await sheet.set("foe_guard", 1);
  const copy = await openSource();
  await importText(copy, await exported(sheet));
  expectValues(copy, { "ow-foe-label": "Toll-bridge golem, changed" });
});

test("the totals of a fight follow skills, orbs and gear", async () => {
  const sheet = await asIsaura(await openSource());
  const [glaive] = sheet.rows("gear");
  expectValues(sheet, { "ow-fight-totals": "Defence +5. Initiative +6. Unarmed strike +2, damage 1." });
  expectValues(glaive, { "ow-attack": "Attack +5, damage 3" });
  await sheet.set("finesse", 1);
  await sheet.rows("gear")[1].set("equipped", false);
  expectValues(sheet, { "ow-fight-totals": "Defence +3. Initiative +6. Unarmed strike +1, damage 0." });
  expectValues(glaive, { "ow-attack": "Attack +3, damage 2" });
});

test("a damaged, forged or out-of-range attack changes nothing", async () => {
  const { foe } = await fightWith(openSource);
  for (const text of ["", "||3", "||a-b"]) {
    await expectWhispered(foe, () => foe.send(`%{selected|card-defend${text}}`), DAMAGED);
  }
  const sound = [7, 0, 5, 3, "", "A"];
  const wrong = [
    [0, 1.5, "7"],
    [-1, "0"],
    [1000, -100, 0.5, "5"],
    [-1, 1000],
    [0, "a|b}", "target"],
    [3, "n".repeat(61)],
    [0],
  ];
  for (const [place, values] of wrong.entries()) {
    for (const value of values) {
      const payload = Object.assign([...sound], { [place]: value });
      await expectWhispered(foe, () => pressForged(foe, "card-defend", payload), DAMAGED);
    }
  }
  await pressForged(foe, "card-defend", sound);
  expectValues(foe, { health: 6 });
});

test("a bad health is never overwritten by a hit", async () => {
  const { foe, attack } = await fightWith(openSource);
  await attack();
  await foe.set("health", "lots");
  await foe.set("hit_attack", 5);
  const rule = "Health must be a whole number from 0 to 999.";
  await expectWhispered(foe, () => foe.clickCard("Defend"), rule);
  await expectNothingDone(foe, () => foe.click("take_hit"), rule);
});

test("Take a hit rolls a hero's defence, and names what is wrong with its numbers", async () => {
  const hero = await openSource();
  await expectNothingDone(hero, () => hero.click("take_hit"), "Type the attack's total first.");
  await hero.set("hit_attack", "3x");
  await expectNothingDone(hero, () => hero.click("take_hit"), "Attack must be a whole number from -99 to 999.");
  await hero.set("hit_attack", 3);
  await hero.set("hit_damage", -1);
  await expectNothingDone(hero, () => hero.click("take_hit"), "Its damage must be a whole number from 0 to 999.");
  await hero.set("hit_damage", 1);
  await roll(hero, "take_hit", [1, 0, 0, 0]);
  expectValues(hero, { health: 3, last_roll: 1 });
  await hero.click("undo");
  expectValues(hero, { health: 6 });
});

test("each foe is one click, at full health, whatever the fields held", async () => {
  const sheet = await openSource({ attrs: { health: "?", foe_guard: "x" } });
  for (const { id, ...numbers } of game.foes) {
    await sheet.click(`foe_${id}`);
    const fields = Object.fromEntries(Object.entries(numbers).map(([key, value]) => [`foe_${key}`, value]));
    expectValues(sheet, { role: "foe", health: numbers.health, health_max: numbers.health, ...fields });
  }
  await expectSettled(sheet);
});

test("changing the role deletes nothing, and Undo brings the hero back", async () => {
  const sheet = await asIsaura(await openSource());
  const before = await exported(sheet);
  await sheet.click("foe_hound");
  await sheet.set("role", "hero");
  expectValues(sheet, { health_max: 6, foe_attack: 2, finesse_total: 5 });
  await sheet.set("role", "foe");
  await sheet.click("undo");
  expect(await exported(sheet)).toEqual(before);
});
