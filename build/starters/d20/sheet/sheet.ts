// Lantern Road, a small d20 game. Each part declares its fields, totals and buttons side by side.
import { defineSheet, transfer, undo } from "orbwright/sheet";
import { declareDrops } from "./drops.ts";
import { declareHealth } from "./health.ts";
import { declareHero } from "./hero.ts";
import { declareMagic } from "./magic.ts";
import { declarePack } from "./pack.ts";
import { ABILITIES, CIRCLES, SKILLS } from "./rules.ts";
import { declareWeapons } from "./weapons.ts";

export default defineSheet((s) => {
  s.use(undo(), transfer());

  const hero = declareHero(s);
  const magic = declareMagic(s, hero);
  const pack = declarePack(s, hero);
  declareWeapons(s, hero);
  declareHealth(s, hero, magic);
  declareDrops(s, pack, magic);
  s.text("notes", { multiline: true });

  // Format 1 counted money in silver. This runs once on an older character, and on an older export.
  s.migration(
    ({ values }) => {
      if (values.silver) values.gold = `${(Number(values.silver) || 0) / 10}`;
    },
    { retired: ["silver"] },
  );

  // The templates get this as `base`.
  return { abilities: ABILITIES, skills: SKILLS, circles: CIRCLES };
});
