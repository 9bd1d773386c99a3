// The roll buttons. Each passes through the worker, which keeps the result for a trait or an extra to change.
import { type SheetBuilder, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { buttonName } from "../../rules/names.ts";
import { labelOf } from "../../rules/outcome.ts";
import type { FoeFields } from "../foes.ts";
import { type GearFields, skillIn } from "../gear/gear.ts";
import type { Loadout } from "../gear/loadout.ts";
import type { Sockets } from "../gear/sockets.ts";
import { orbName } from "../orbs/wording.ts";
import { rowName } from "../phrases.ts";
import { bonusParts, type Check, fixedCheck, skillParts } from "./check.ts";
import { defenceOf } from "./defence.ts";
import { begin, type Post, type Roller } from "./roller.ts";

interface Foundations {
  roller: Roller;
  post: Post;
  loadout: Loadout;
  gear: GearFields;
  sockets: Sockets;
  foe: FoeFields;
}

function declareUse(game: Game, { roller, post, loadout, gear, sockets }: Foundations): void {
  const reads = {
    ...roller.reads,
    skills: roller.skills,
    power: loadout.stat("power").bonus,
    gear: { name: gear.name, skill: gear.skill.typed, damage: gear.damage, equipped: gear.equipped },
    orbs: sockets.held,
    isWielded: sockets.isWielded,
  };
  gear.section.roll("use", { reads, changes: roller.changes }, (v, press) => {
    const id = skillIn(v.gear.skill, game);
    const skill = v.skills[game.skills.indexOf(id)];
    const check: Check = {
      title: rowName("gear", v.gear.name),
      parts: skill ? skillParts(id, skill) : [{ line: "skill", amount: 0, text: id }],
      attack: {
        damage: v.gear.damage + v.power,
        orbs: v.isWielded ? v.orbs.map((orb) => orbName(orb, game)) : "",
        note: v.gear.equipped ? "" : word("not-equipped"),
      },
    };
    return post(v, begin(v, check), press);
  });
}

function declareInitiative(s: SheetBuilder, game: Game, { roller, post, loadout, foe }: Foundations): void {
  const { bonus, source } = loadout.stat("speed");
  const skill = roller.skill(game.initiativeSkill);
  const reads = { ...roller.reads, skill, speed: { bonus, source }, fixed: foe.numbers.initiative };
  // The turn order has a button of its own, since Roll20 complains when no token is selected.
  for (const [name, joinsTurnOrder] of Object.entries({ initiative: false, initiative_tracker: true })) {
    s.roll(name, { reads, changes: roller.changes }, (v, press) => {
      const title = word("ui-initiative");
      const parts = [...skillParts(game.initiativeSkill, v.skill), ...bonusParts("speed", v.speed)];
      const check = v.role === "foe" ? fixedCheck(title, v.fixed) : { title, parts };
      return post(v, begin(v, { ...check, initiative: { joinsTurnOrder } }), press);
    });
  }
}

/** Gives the names of the buttons that a GM's skill may have displaced. */
export function declareRolls(s: SheetBuilder, game: Game, on: Foundations) {
  const { roller, post, loadout, foe } = on;
  const { reads, changes } = roller;
  const names = { strike: buttonName("strike", game), foeAttack: buttonName("foe_attack", game) };

  for (const id of game.skills) {
    s.roll(id, { reads: { ...reads, skill: roller.skill(id) }, changes }, (v, press) =>
      post(v, begin(v, { title: labelOf("skill", id), parts: skillParts(id, v.skill) }), press),
    );
  }

  const striking = { ...reads, skill: roller.skill(game.strikeSkill), power: loadout.stat("power").bonus };
  s.roll(names.strike, { reads: striking, changes }, (v, press) => {
    const parts = skillParts(game.strikeSkill, v.skill);
    return post(v, begin(v, { title: word("ui-strike"), parts, attack: { damage: v.power } }), press);
  });

  s.roll(names.foeAttack, { reads: { ...reads, foe: foe.numbers }, changes }, (v, press) => {
    const check = { ...fixedCheck(word("ui-attack"), v.foe.attack), attack: { damage: v.foe.damage } };
    return post(v, begin(v, check), press);
  });

  s.roll("defend", { reads: roller.defending, changes }, (v, press) => post(v, begin(v, defenceOf(v, game)), press));
  declareUse(game, on);
  declareInitiative(s, game, on);
  return names;
}
