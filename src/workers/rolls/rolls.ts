// The roll buttons. Each passes through the worker, which keeps the result for a trait or an extra to change.
import { type Section, type SheetBuilder, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { buttonName } from "../../rules/names.ts";
import { labelOf } from "../../rules/outcome.ts";
import { forGm } from "../chat/chat.ts";
import { type GearFields, skillIn } from "../gear/gear.ts";
import type { Loadout } from "../gear/loadout.ts";
import type { Sockets } from "../gear/sockets.ts";
import { orbName } from "../orbs/wording.ts";
import { rowName } from "../phrases.ts";
import { bonusParts, fixedCheck, type NewCheck, skillCheck } from "./check.ts";
import { defenceOf } from "./defence.ts";
import { begin, figureOf, type Post, type Roller } from "./roller.ts";

interface Foundations {
  roller: Roller;
  post: Post;
  loadout: Loadout;
  gear: GearFields;
  sockets: Sockets;
}

/** Declares a roll and its whispered twin. A macro or the chat menu may call either, so a refusal is whispered. */
function withTwin<S extends string>(roll: Section<S>["action"], twin: Section<S>["action"]): Section<S>["action"] {
  return (name, given, fn) => {
    const access = { ...given, whispers: true };
    roll(name, access, fn);
    twin(forGm(name), access, (v, press) => fn(v, Object.assign({ isWhispered: true }, press)));
  };
}

function declareUse(s: SheetBuilder, game: Game, { roller, post, loadout, gear, sockets }: Foundations): void {
  const reads = {
    ...roller.reads,
    skills: roller.skills,
    power: loadout.stat("power").bonus,
    gear: { name: gear.name, skill: gear.skill.typed, damage: figureOf(s, gear.damage), equipped: gear.equipped },
    orbs: sockets.held,
    isWielded: sockets.isWielded,
  };
  // Macros name a row by its place, as `$0`, which only a roll button is known to take.
  withTwin<"gear">(gear.section.roll, gear.section.roll)("use", { reads, changes: roller.changes }, (v, press) => {
    const [title, id] = [rowName("gear", v.gear.name), skillIn(v.gear.skill, game)];
    const skill = v.skills[game.skills.indexOf(id)];
    const check: NewCheck = skill
      ? skillCheck(title, id, skill)
      : { title, parts: [{ line: "skill", amount: 0, text: id }], restsOn: [] };
    const attack = {
      damage: v.gear.damage.amount + v.power,
      orbs: v.isWielded ? v.orbs.map((orb) => orbName(orb, game)) : "",
      note: v.gear.equipped ? "" : word("not-equipped"),
    };
    return post(v, begin(v, { ...check, attack, restsOn: [...check.restsOn, v.gear.damage] }), press);
  });
}

function declareInitiative(s: SheetBuilder, game: Game, { roller, post, loadout }: Foundations): void {
  const { bonus, source } = loadout.stat("speed");
  const skill = roller.skill(game.initiativeSkill);
  const reads = { ...roller.reads, skill, speed: { bonus, source }, fixed: roller.foe.initiative };
  // The turn order has a button of its own, since Roll20 complains when no token is selected.
  for (const [name, joinsTurnOrder] of Object.entries({ initiative: false, initiative_tracker: true })) {
    withTwin<"">(s.roll, s.action)(name, { reads, changes: roller.changes }, (v, press) => {
      const title = word("ui-initiative");
      const check =
        v.role === "foe"
          ? fixedCheck(title, v.fixed)
          : skillCheck(title, game.initiativeSkill, v.skill, bonusParts("speed", v.speed));
      return post(v, begin(v, { ...check, initiative: { joinsTurnOrder } }), press);
    });
  }
}

/** Gives the names of the buttons that a GM's skill may have displaced. */
export function declareRolls(s: SheetBuilder, game: Game, on: Foundations) {
  const { roller, post, loadout } = on;
  const { reads, changes, foe } = roller;
  const roll = withTwin<"">(s.roll, s.action);
  const names = { strike: buttonName("strike", game), foeAttack: buttonName("foe_attack", game) };

  for (const id of game.skills) {
    roll(id, { reads: { ...reads, skill: roller.skill(id) }, changes }, (v, press) =>
      post(v, begin(v, skillCheck(labelOf("skill", id), id, v.skill)), press),
    );
  }

  const striking = { ...reads, skill: roller.skill(game.strikeSkill), power: loadout.stat("power").bonus };
  roll(names.strike, { reads: striking, changes }, (v, press) => {
    const check = skillCheck(word("ui-strike"), game.strikeSkill, v.skill);
    return post(v, begin(v, { ...check, attack: { damage: v.power } }), press);
  });

  roll(names.foeAttack, { reads: { ...reads, attack: foe.attack, damage: foe.damage }, changes }, (v, press) => {
    const check = fixedCheck(word("ui-attack"), v.attack, v.damage);
    return post(v, begin(v, { ...check, attack: { damage: v.damage.amount } }), press);
  });

  roll("defend", { reads: roller.defending, changes }, (v, press) => post(v, begin(v, defenceOf(v, game)), press));
  declareUse(s, game, on);
  declareInitiative(s, game, on);
  return names;
}
