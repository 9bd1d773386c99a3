// Random actions, each with one mishap: a reply lost or late, or the browser closed after any message.
import { expect, test } from "vitest";
import { seededRandom } from "../../src/harness/dice/roller.ts";
import { flipped, openSource, unknowns } from "../support/editions.ts";
import { fullCharacter } from "../support/full-character.ts";
import { callsDuring, expectSettled, exported, importText } from "../support/play.ts";

const stranger = {
  format: 1,
  xp: 20,
  advancing: 1,
  repeating_gear: [{ name: "Rope" }],
  repeating_orbs: [{ gear: 1 }, { wind: 2 }],
};
const inRow = (section, act) => (sheet, place) => {
  const rows = sheet.rows(section);
  return rows.length > 0 ? act(rows[place % rows.length]) : undefined;
};
const click = (name) => (sheet) => sheet.click(name);

/** Each is one event. */
const ACTIONS = {
  ...Object.fromEntries(
    "end_chapter advance_skill forge_orb merge_orbs import undo redo take_hit foe_hound"
      .split(" ")
      .map((name) => [name, click(name)]),
  ),
  copy: inRow("orbs", (row) => row.click("copy")),
  socket: inRow("gear", (row) => row.click("socket")),
  unsocket: inRow("gear", (row) => row.click("unsocket")),
  reroll: inRow("extras", (row) => row.click("reroll")),
  "delete an orb": inRow("orbs", (row) => row.remove()),
  "delete gear": inRow("gear", (row) => row.remove()),
  "edit an orb": inRow("orbs", (row) => row.set("earth", Number(row.get("earth")) + 1)),
};

const isMessage = ({ name }) => !/^(get(Active|Translation)|generate)/.test(name);
const isAnswered = ({ name }) => /Attrs|getSectionIDs|startRoll/.test(name);

/** Matches the call of that number, from 0, among those that `counts`. */
function nth(number, counts) {
  let seen = 0;
  return (call) => counts(call) && seen++ === number;
}

/** Each plays an action that would make `calls`, and meets its mishap at one of them. */
const MISHAPS = {
  async closed(sheet, act, calls, place) {
    sheet.holdCall(nth(place % calls.length, isMessage));
    await act();
  },
  async lost(sheet, act, calls, place) {
    const held = sheet.holdReply(nth(place % calls.filter(isAnswered).length, isAnswered));
    await act();
    await sheet.tick(6000);
    await sheet.set("tab", sheet.get("tab") === "gear" ? "orbs" : "gear");
    return held;
  },
  async lateAfterAnEvent(...given) {
    await (await MISHAPS.lost(...given)).release();
  },
  async late(sheet, act, calls, place) {
    const held = sheet.holdReply(nth(place % calls.filter(isAnswered).length, isAnswered));
    await act();
    await sheet.tick(6000);
    await held.release();
  },
};

/** Presses a button, twice if it asks. */
async function insist(sheet, name) {
  await sheet.click(name);
  if (sheet.get("notice").startsWith("Edited since")) await sheet.click(name);
}

async function prepare(sheet, random) {
  await sheet.set("transfer", JSON.stringify(random() < 0.5 ? stranger : fullCharacter));
  await sheet.set("forge_ratio", "1:0:2:0");
  await sheet.set("hit_attack", 6);
  for (const orb of sheet.rows("orbs")) await orb.set("selected", !orb.get("holder") || random() < 0.3);
}

const seeds = Array.from({ length: Number(process.env.SEEDS ?? 2) }, (_, seed) => seed + 1);

test.each(seeds)(
  "with seed %i, every action happens whole or not at all, and can be undone and redone",
  async (seed) => {
    const random = seededRandom(seed);
    const below = (count) => Math.floor(random() * count);
    // A roll that is left unfinished for 5 s is an error of Roll20's own.
    const options = { timerWait: 0, quirks: seed % 2 ? {} : flipped(unknowns), allowErrors: [/not finished/] };
    let sheet = await openSource(options);
    await importText(sheet, fullCharacter);

    for (const name of Object.keys(ACTIONS).sort(() => random() - 0.5)) {
      const before = await (async () => {
        await prepare(sheet, random);
        const text = sheet.get("transfer");
        return exported(sheet).finally(() => sheet.set("transfer", text));
      })();
      // A twin with the same dice shows what the action does when nothing goes wrong.
      const start = { ...options, attrs: sheet.attrs(), seed: below(1e6) };
      const [twin, victim, place] = [await openSource(start), await openSource(start), below(100)];
      const calls = await callsDuring(twin, () => ACTIONS[name](twin, place));
      const after = await exported(twin);
      if (calls.length === 0) continue;

      const mishap = ["closed", "closed", ...Object.keys(MISHAPS)][below(6)];
      // The last calls are the ones that leave an action half done.
      await MISHAPS[mishap](
        victim,
        () => ACTIONS[name](victim, place),
        calls,
        below(2) ? calls.length - 1 - below(2) : below(100),
      );
      sheet = await openSource({ ...options, attrs: victim.attrs(), seed: below(1e6) });
      const found = await exported(sheet);
      expect([before, after], `${name}, ${mishap}`).toContainEqual(found);
      expect(sheet.rows("orbs")).toHaveLength(found.repeating_orbs.length);
      await expectSettled(sheet);

      // Roll20 deletes a row before any worker hears of it, so a browser closed at once has no record of it.
      const isStep = !/undo|edit/.test(name) && !(name.startsWith("delete") && mishap === "closed");
      const [there, back] = sheet.get("undo_label") ? ["undo", "redo"] : ["redo", "undo"];
      await insist(sheet, there);
      if (isStep && name !== "redo" && JSON.stringify(found) !== JSON.stringify(before)) {
        expect(await exported(sheet), `undoing ${name}, ${mishap}`).toEqual(before);
      }
      await insist(sheet, back);
      expect(await exported(sheet), `redoing ${name}, ${mishap}`).toEqual(found);
      for (const each of [twin, victim]) each.close();
    }
  },
);

test.each(["import", "merge_orbs", "undo"])(
  "closed after each message of %s, the character is the old or the new",
  async (name) => {
    const first = await openSource();
    await importText(first, fullCharacter);
    for (const orb of first.rows("orbs").slice(1)) await orb.set("selected", 1);
    const before = await exported(first);
    await first.set("transfer", JSON.stringify(stranger));
    const start = { attrs: first.attrs(), seed: 2, timerWait: 0 };
    const twin = await openSource(start);
    const press = async (sheet) => sheet.click(name);
    const calls = await callsDuring(twin, () => press(twin));
    const after = await exported(twin);
    const write = calls.findIndex((call) => call.name === "setAttrs");
    expect(calls.slice(write).map((call) => call.name)).toContain("removeRepeatingRow");

    for (let place = write; place < calls.length; place++) {
      const victim = await openSource(start);
      await MISHAPS.closed(victim, () => press(victim), calls, place);
      const sheet = await openSource({ attrs: victim.attrs(), seed: 3 });
      expect(await exported(sheet)).toEqual(place > write ? after : before);
      expect(sheet.rows("orbs")).toHaveLength((place > write ? after : before).repeating_orbs.length);
    }
  },
);
