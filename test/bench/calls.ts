// Counts what each sheet's workers ask of Roll20. Both run in the same harness.
import { openSheet } from "../../src/harness/index.ts";
import { readMarkup } from "../../src/harness/markup/index.ts";
import { printTable } from "./timing.ts";

export function withOrbs(count) {
  const attrs = {
    xp: 999,
    advancing: 1,
    forge_ratio: "1:0:0:2",
    "repeating_gear_-Gear_equipped": 1,
    "repeating_orbs_-Orb1000_gear": "-gear",
  };
  for (let index = 0; index < count; index++) attrs[`repeating_orbs_-Orb${1000 + index}_fire`] = index + 1;
  return count ? attrs : { xp: 999, advancing: 1 };
}

async function count(html, orbs, action) {
  const sheet = await openSheet({ html, attrs: withOrbs(orbs) });
  sheet.calls.length = 0;
  await action(sheet);
  const total = (name, size) =>
    sheet.calls.filter((call) => call.name === name).reduce((sum, { args }) => sum + size(args[0]), 0);
  const [reads, writes] = [
    total("getAttrs", (names) => names.length),
    total("setAttrs", (values) => Object.keys(values).length),
  ];
  sheet.close();
  return `${sheet.calls.length} calls, reads ${reads}, writes ${writes}`;
}

export async function benchCalls(ours, peer) {
  const advance = (sheet) => sheet.click(sheet.get("sheet_format") ? "advance_skill" : "advance-skill");
  const cases = [
    ["an advance click, no orbs", 0, advance],
    ["an advance click, 50 orbs", 50, advance],
    ["editing a loose orb among 50", 50, (sheet) => sheet.rows("orbs")[9].set("wind", 3)],
    ["opening a settled character, no orbs", 0, (sheet) => sheet.reopen()],
  ];
  const rows = [];
  for (const [what, orbs, action] of cases)
    rows.push([what, await count(peer, orbs, action), await count(ours, orbs, action)]);
  const size = (html) =>
    `${(
      Buffer.byteLength(
        readMarkup(html)
          .scripts.map(({ source }) => source)
          .join(""),
      ) / 1000
    ).toFixed(1)} KB`;
  printTable(["workers", "K-scaffold", "Orbwright"], [...rows, ["script", size(peer), size(ours)]]);
}

export function benchSizes(sheets) {
  const sizeOf = (html) =>
    Buffer.byteLength(
      readMarkup(html)
        .scripts.map(({ source }) => source)
        .join(""),
    );
  printTable(
    ["sheet", "script"],
    Object.entries(sheets).map(([name, html]) => [name, `${(sizeOf(html) / 1000).toFixed(1)} KB`]),
  );
}
