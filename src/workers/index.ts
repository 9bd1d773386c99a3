// orbwright/game: the orb game, declared on the engine. Each feature has its fields, totals and buttons side by side.
import { defineSheet, type SheetBuilder, type SheetDefinition, transfer, undo } from "../engine/index.ts";
import type { Game } from "../rules/game.ts";
import { buttonName } from "../rules/names.ts";
import { declareAbilities } from "./abilities.ts";
import { declareBuying } from "./advances/buying.ts";
import { declareTracks } from "./advances/tracks.ts";
import type { OrbFields } from "./base.ts";
import { declareChapters } from "./chapters.ts";
import { declareFullHealth, declareHealth, declareIdentity } from "./character.ts";
import { declareChat } from "./chat/chat.ts";
import { declareFoeButtons, declareFoeFields } from "./foes.ts";
import { declareGear } from "./gear/gear.ts";
import { declareLoadout } from "./gear/loadout.ts";
import { declareSockets } from "./gear/sockets.ts";
import { declareAwards } from "./orbs/awards.ts";
import { declareCrafting } from "./orbs/crafting.ts";
import { declareForge } from "./orbs/forging.ts";
import { declareMerging } from "./orbs/merging.ts";
import { declareOrbs } from "./orbs/orbs.ts";
import { declareReversal } from "./reversal/board.ts";
import { declareTakeHit } from "./rolls/defence.ts";
import { declareMenu } from "./rolls/menu.ts";
import { declarePosting } from "./rolls/posting.ts";
import { declareRoller } from "./rolls/roller.ts";
import { declareRolls } from "./rolls/rolls.ts";
import { declareTotals } from "./rolls/totals.ts";

function declareGame(s: SheetBuilder, game: Game) {
  const redo = buttonName("redo", game);
  s.use(undo({ redo }), transfer());
  const identity = declareIdentity(s);
  const chat = declareChat(s, identity.name);
  const foe = declareFoeFields(s, game);

  const gear = declareGear(s, game);
  const orbs = declareOrbs(s, game, gear.section, chat);
  const sockets = declareSockets(game, gear, orbs);
  const loadout = declareLoadout(s, game, orbs, sockets);
  declareForge(s, game, orbs);
  const addOrb = declareCrafting(s, game, orbs);
  const book = declareMerging(s, game, orbs);
  declareAwards(s, game, orbs, chat, foe.role);

  const health = declareHealth(s, game, loadout.stat("vigour").bonus, foe);
  const advances = declareTracks(s, game);
  declareFullHealth(s, health, foe, advances.chapter);
  const abilities = declareAbilities(s, game, { advances, loadout, chat });
  declareBuying(s, game, advances);

  const roller = declareRoller(s, game, { abilities, loadout, health, foe, chat });
  const post = declarePosting(s, game, roller);
  const rolls = declareRolls(s, game, { roller, post, loadout, gear, sockets });
  declareTotals(s, game, { abilities, loadout, gear });
  const menu = declareMenu(s, game, { gear, foe, chat });
  const hit = declareTakeHit(s, game, roller, post);
  const foes = declareFoeButtons(s, game, foe, health.current);

  const chapters = declareChapters(s, game, { advances, health, roller, chat });
  const memory = declareReversal(s, game, identity.tab, chat);

  // What the templates draw from.
  const character = { ...identity, ...advances, ...abilities, ...chapters, stats: loadout.stats };
  const buttons = { ...rolls, menu, addOrb, redo };
  return { table: { ...character, buttons, gear: sockets, book, hit, foe, foes, memory } };
}

// The build hands over game.json as a Game, and `base` is made of the fields' names, which no type can follow.
export const orbGame = defineSheet((s, game) => declareGame(s, game as Game)) as unknown as SheetDefinition<OrbFields>;
