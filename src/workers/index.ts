// orbwright/game: the orb game, declared on the engine. Each feature has its fields, totals and buttons side by side.
import { defineSheet, type SheetBuilder, type SheetDefinition, transfer, undo } from "../engine/index.ts";
import type { Game } from "../rules/game.ts";
import { declareChapters } from "./advances/chapters.ts";
import { declareTracks } from "./advances/tracks.ts";
import type { OrbFields } from "./base.ts";
import { declareAbilities, declareHealth, declareIdentity } from "./character.ts";
import { declareFights } from "./fights.ts";
import { declareFoes } from "./foes.ts";
import { declareGear, declareLoadout } from "./gear.ts";
import { declareAwards } from "./orbs/awards.ts";
import { declareCrafting } from "./orbs/crafting.ts";
import { declareOrbs } from "./orbs/orbs.ts";
import { declareReversal } from "./reversal.ts";
import { declareChat } from "./rolls/chat.ts";
import { declareChecks } from "./rolls/checks.ts";
import { declareRolls } from "./rolls/rolls.ts";

function declareGame(s: SheetBuilder, game: Game) {
  s.use(undo(), transfer());
  const identity = declareIdentity(s);
  const chat = declareChat(s, game, identity.name);
  const foe = declareFoes(s, game);
  const gear = declareGear(s, game);
  const orbs = declareOrbs(s, game, gear.section, chat);
  const loadout = declareLoadout(s, game, gear, orbs);
  const health = declareHealth(s, game, loadout.stat("vigour"), foe);
  const advances = declareTracks(s, game);
  const abilities = declareAbilities(s, game, { advances, loadout, chat });
  const chapters = declareChapters(s, game, { advances, health, chat, extras: abilities.extras });
  const checks = declareChecks(s, game, { abilities, health, foe, chat });
  const rolls = declareRolls(s, game, { checks, abilities, loadout, gear, foe, chat });
  const fights = declareFights(s, game, { checks, rolls, health, foe, chat });
  const book = declareCrafting(s, game, orbs);
  declareAwards(s, game, orbs, chat);
  const memory = declareReversal(s, game, identity.tab, chat);

  // What the templates draw from.
  const parts = { ...identity, ...advances, ...abilities, ...chapters, ...fights, stats: loadout.stats };
  return { table: { ...parts, gear: { colours: loadout.colours }, foe, lastRoll: checks.lastRoll, book, memory } };
}

export const orbGame = defineSheet((s, game) => declareGame(s, game as Game)) as unknown as SheetDefinition<OrbFields>;
