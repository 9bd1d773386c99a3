import { expect, test } from "vitest";
import { inEveryEdition, openSource } from "../support/editions.ts";
import { addOrb, expectRefusal, expectSettled, expectValues, wield } from "../support/play.ts";

inEveryEdition((open) => {
  test("the orb 5, 5, 25, 10 in equipped gear gives speed 4", async () => {
    const sheet = await open({ attrs: { finesse: 1 } });
    const { orb, gear } = await wield(sheet, [5, 5, 25, 10]);
    expectValues(sheet, { speed: 4, finesse_total: 3, power: 0, speed_source: "+4 from Tempest", power_source: "" });
    expectValues(orb, { selected: 0, holder: "Staff", gear: gear.id.toLowerCase() });
    expectValues(gear, { contents: "Tempest: Speed +4, Finesse +2", text_chat: "Tempest", warning: "" });
    expectValues(gear, { socket_0: "a2 b4 c16", socket_1: "absent", socket_2: "absent" });
    expect(sheet.get("notice")).toBe("Socketed Tempest in Staff.");
    await expectSettled(sheet);
  });

  test("totals follow the gear and the orb in it", async () => {
    const sheet = await open();
    const { orb, gear } = await wield(sheet, [0, 0, 0, 1]);
    expectValues(sheet, { vigour: 2, health_max: 8, health: 8 });
    await orb.set("water", 3);
    await orb.set("name", "Tide");
    await gear.set("name", "");
    expectValues(sheet, { health_max: 9, vigour_source: "+3 from Tide" });
    expect(orb.get("holder")).toBe("Unnamed gear");
    await gear.set("equipped", false);
    expectValues(sheet, { vigour: 0, health_max: 6, orbs_wielded: 0 });
  });

  test("of equal orbs, the topmost is named", async () => {
    const sheet = await open();
    await wield(sheet, [1, 0, 0, 0], "Upper");
    const { orb } = await wield(sheet, [1, 0, 0, 0], "Lower");
    expect(sheet.get("power_source")).toBe("+2 from Upper");
    await sheet.reorder("orbs", [orb]);
    expect(sheet.get("power_source")).toBe("+2 from Lower");
  });

  test("Socket takes all the selected orbs or none", async () => {
    const sheet = await open();
    const { orb, gear } = await wield(sheet, [1, 0, 0, 0], "Old");
    await expectRefusal(sheet, () => gear.click("socket"), "Select an orb on the Orbs tab first.");
    await gear.set("sockets", 2);
    expect(gear.get("socket_1")).toBe("open");
    for (const name of ["A", "B"]) await addOrb(sheet, [0, 1, 0, 0], { name, selected: 1 });
    await expectRefusal(sheet, () => gear.click("socket"), "They don't fit. Orbs selected: 2. Sockets free: 1.");
    await gear.set("sockets", 4);
    await expectRefusal(sheet, () => gear.click("socket"), "Sockets must be a whole number from 0 to 3.");
    await gear.set("sockets", 3);
    await orb.set("selected", true);
    await gear.click("socket");
    expectValues(gear, { contents: "Old: Power +2\nA: Guard +2\nB: Guard +2", text_chat: "Old, A, B" });
  });

  test("an orb moves to other gear, even gear that is not stored yet", async () => {
    const sheet = await open();
    const { orb, gear } = await wield(sheet, [1, 0, 0, 0], "Spark");
    await orb.set("selected", true);
    await (await sheet.addRow("gear")).click("socket");
    expect(sheet.get("notice")).toBe("Socketed Spark in Unnamed gear. Equip it for the bonus.");
    await expectSettled(sheet);
    expect([gear.get("contents"), sheet.rows("gear")[1].get("contents")]).toEqual(["", "Spark: Power +2"]);
    expect(sheet.rows("gear")[1].id).toMatch(/[A-Z]/);
  });

  test("Unsocket frees an orb", async () => {
    const sheet = await open();
    const { orb, gear } = await wield(sheet, [1, 0, 0, 0], "Spark");
    await orb.click("unsocket");
    expect([orb.get("gear"), orb.get("holder"), gear.get("contents")]).toEqual(["", "", ""]);
    expectValues(sheet, { power: 0, notice: "Unsocketed Spark." });
    await expectRefusal(sheet, () => orb.click("unsocket"), "Spark is not socketed.");
  });

  test("Unsocket in the gear's row frees all its orbs, and no others", async () => {
    const sheet = await open();
    const other = await wield(sheet, [0, 1, 0, 0]);
    for (const name of ["A", "B"]) await addOrb(sheet, [1, 0, 0, 0], { name, selected: 1 });
    const gear = await sheet.addRow("gear", { name: "Axe", sockets: 2, equipped: 1 });
    await gear.click("socket");
    await gear.click("unsocket");
    expectValues(sheet, { notice: "Unsocketed A and B.", power: 0, guard: 2 });
    expectValues(other.orb, { holder: "Staff" });
    await expectRefusal(sheet, () => gear.click("unsocket"), "Axe holds no orb.");
    await sheet.click("undo");
    expectValues(sheet, { power: 2, orbs_wielded: 3 });
  });

  test("deleting gear frees its orbs alone, and deleting an orb empties its socket", async () => {
    const sheet = await open();
    const fire = await wield(sheet, [1, 0, 0, 0]);
    const earth = await wield(sheet, [0, 1, 0, 0]);
    await fire.gear.remove();
    expect([fire.orb.get("gear"), sheet.get("power"), sheet.get("guard")]).toEqual(["", "0", "2"]);
    await earth.orb.remove();
    expect([earth.gear.get("contents"), sheet.get("guard")]).toEqual(["", "0"]);
    await expectSettled(sheet);
  });

  test("a link is read in any case, and one to missing gear holds nothing", async () => {
    const sheet = await open({
      attrs: {
        "repeating_gear_-Gear_equipped": 1,
        "repeating_orbs_-A_gear": "-GEAR",
        "repeating_orbs_-B_gear": "-Lost",
      },
    });
    expect(sheet.rows("orbs").map((orb) => orb.get("holder"))).toEqual(["Unnamed gear", ""]);
    expect(sheet.get("orbs_wielded")).toBe("1");
  });
});

test("only the best bonus counts, up to its cap", async () => {
  const sheet = await openSource();
  await wield(sheet, [1, 0, 0, 0], "Spark");
  await wield(sheet, [6, 0, 0, 0], "Blaze");
  expectValues(sheet, { power: 4, power_source: "+4 from Blaze" });
  await wield(sheet, [6, 6, 30, 12], "Gale");
  expectValues(sheet, { speed: 5, speed_source: "+5 from Gale, capped from +6", wield_warning: "" });
  expectValues(sheet, { finesse_total: 2, finesse_source: "+2 from Gale, capped from +3" });
});

test("a fourth orb warns, and still counts", async () => {
  const sheet = await openSource();
  for (const points of [
    [1, 0, 0, 0],
    [0, 1, 0, 0],
    [0, 0, 1, 0],
    [0, 0, 0, 1],
  ])
    await wield(sheet, points);
  expectValues(sheet, { orbs_wielded: 4, vigour: 2, wield_warning: "You wield 4 orbs, and the limit is 3." });
});

test("gear with more orbs than sockets is flagged and gives nothing", async () => {
  const sheet = await openSource();
  const { gear } = await wield(sheet, [1, 0, 0, 0]);
  await gear.set("sockets", 0);
  expect([gear.get("warning"), sheet.get("power")]).toEqual([
    "More orbs (1) than sockets (0), so it gives nothing.",
    "0",
  ]);
  await addOrb(sheet, [1, 0, 0, 0], { selected: 1 });
  await expectRefusal(sheet, () => gear.click("socket"), "They don't fit. Orbs selected: 1. Sockets free: 0.");
});

test("a row derives what its roll needs, whatever is typed", async () => {
  const sheet = await openSource();
  const gear = await sheet.addRow("gear", { name: "Axe*", skill: "wits", damage: "+2" });
  expectValues(gear, {
    name_chat: "Axe&#42;",
    skill_macro: "@{wits_total}",
    skill_chat: "Wits",
    damage_value: 2,
    problem: "",
  });
  await gear.set("damage", "lots");
  await gear.set("skill", " Sailing", { source: "api" });
  expectValues(gear, {
    damage_value: 0,
    skill_macro: 0,
    skill_chat: "sailing",
    problem: 'Damage must be a whole number from 0 to 9. This game has no skill "sailing". Choose another.',
  });
});
