// The roll buttons. Each passes through the worker, which stores the result for a trait or an extra to change.
import { accept, macro, type SheetBuilder, type Text, type Values, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { buttonName } from "../../rules/names.ts";
import { labelOf } from "../../rules/outcome.ts";
import type { Abilities } from "../character.ts";
import type { FoeFields } from "../foes.ts";
import type { GearFields, Loadout } from "../gear.ts";
import { orbName } from "../orbs/wording.ts";
import { rowName, signed } from "../phrases.ts";
import { type Chat, card } from "./chat.ts";
import type { Check } from "./check.ts";
import type { Checks } from "./checks.ts";

interface Foundations {
  checks: Checks;
  abilities: Abilities;
  loadout: Loadout;
  gear: GearFields;
  foe: FoeFields;
  chat: Chat;
}

function partsOf(id: string, { rank, bonus, source }: { rank: number; bonus: number; source: string }): Check["parts"] {
  const skill = {
    field: "skill",
    amount: rank,
    text: word("bonus", { to: labelOf("skill", id), amount: signed(rank) }),
  } as const;
  return bonus ? [skill, { field: "gear", amount: bonus, text: source }] : [skill];
}

const fixed = (title: Text, amount: number): Check => ({
  title,
  isFixed: true,
  parts: [{ field: "fixed", amount, text: "" }],
});

export type Rolls = ReturnType<typeof declareRolls>;

export function declareRolls(s: SheetBuilder, game: Game, on: Foundations) {
  const { checks, abilities, loadout, gear, foe } = on;
  const { reads, changes, make } = checks;
  const skills = abilities.skills.map(({ rank, bonus, source }) => ({ rank, bonus, source }));
  const skillNamed = (id: string) => skills[game.skills.indexOf(id)] as (typeof skills)[number];
  const power = loadout.stat("power");

  for (const id of game.skills) {
    s.roll(id, { reads: { ...reads, skill: skillNamed(id) }, changes }, (v, press) =>
      make(v, { title: labelOf("skill", id), parts: partsOf(id, v.skill) }, press),
    );
  }

  const weapon = { name: gear.name, skill: gear.skill.typed, damage: gear.damage, equipped: gear.equipped };
  const held = { orbs: loadout.orbsInGear, isWielded: loadout.isWielded };
  gear.section.roll("use", { reads: { ...reads, ...weapon, ...held, skills, power }, changes }, (v, press) => {
    const id = gear.skillIn(v.skill);
    const skill = v.skills[game.skills.indexOf(id)];
    const note = v.equipped ? "" : word("not-equipped");
    const attack = {
      damage: v.damage + v.power,
      orbs: v.isWielded ? v.orbs.map((orb) => orbName(orb, game)) : "",
      note,
    };
    const parts = skill ? partsOf(id, skill) : [{ field: "skill", amount: 0, text: id } as const];
    return make(v, { title: rowName("gear", v.name), parts, attack }, press);
  });

  const strike = { ...reads, skill: skillNamed(game.strikeSkill), power };
  s.roll(buttonName("strike", game), { reads: strike, changes }, (v, press) =>
    make(
      v,
      { title: word("ui-strike"), parts: partsOf(game.strikeSkill, v.skill), attack: { damage: v.power } },
      press,
    ),
  );

  s.roll(buttonName("foe_attack", game), { reads: { ...reads, foe: foe.numbers }, changes }, (v, press) =>
    make(v, { ...fixed(word("ui-attack"), v.foe.attack), attack: { damage: v.foe.damage } }, press),
  );

  const defending = { ...reads, skill: skillNamed(game.defendSkill), guard: loadout.stat("guard"), foe: foe.numbers };
  function defenceOf(v: Values<typeof defending>): Check {
    const title = word("ui-defend");
    if (v.role === "foe") return { ...fixed(title, v.foe.defence), guard: v.foe.guard };
    return { title, parts: partsOf(game.defendSkill, v.skill), guard: v.guard };
  }
  s.roll("defend", { reads: defending, changes }, (v, press) => make(v, defenceOf(v), press));

  const hurrying = {
    ...reads,
    skill: skillNamed(game.initiativeSkill),
    speed: loadout.stat("speed"),
    fixed: foe.numbers.initiative,
  };
  // The turn order has a button of its own, since Roll20 complains when no token is selected.
  for (const [name, ending] of Object.entries({ initiative: macro``, initiative_tracker: macro` &{tracker}` })) {
    s.roll(name, { reads: hurrying, changes }, (v, press) => {
      const title = word("ui-initiative");
      const speed = { field: "speed", amount: v.speed, text: signed(v.speed) } as const;
      const check =
        v.role === "foe" ? fixed(title, v.fixed) : { title, parts: [...partsOf(game.initiativeSkill, v.skill), speed] };
      return make(v, { ...check, isInitiative: true }, press, { ending });
    });
  }

  declareMenu(s, game, on);
  return { defending, defenceOf };
}

function declareMenu(s: SheetBuilder, game: Game, { gear, foe, chat }: Foundations): void {
  const reads = { who: chat.who, role: foe.role, gear: gear.section.all({ name: gear.name }) };
  s.roll(buttonName("menu", game), { reads, changes: {} }, (v, { characterId }) => {
    const button = (label: Text, roll: string) => macro`[${label}](~${macro.raw(`${characterId}|${roll}`)}) `;
    const heroes = [
      ...game.skills.map((id) => button(labelOf("skill", id), id)),
      ...v.gear.map(({ id, name }) => button(rowName("gear", name), `repeating_gear_${id}_use`)),
      button(word("ui-strike"), buttonName("strike", game)),
    ];
    const buttons = [
      ...(v.role === "foe" ? [button(word("ui-attack"), buttonName("foe_attack", game))] : heroes),
      button(word("ui-defend"), "defend"),
      button(word("ui-initiative"), "initiative"),
      button(word("ui-tracker"), "initiative_tracker"),
    ];
    // A name cannot be escaped as a whisper's target. Whoever whispers to the GM sees it too.
    const to = /^[^"#$%@?[\]{}|\r\n]+$/.test(v.who.trim()) ? `"${v.who.trim()}"` : "gm";
    return accept({}, { post: macro`/w ${macro.raw(to)} ${card({ who: v.who, title: word("ui-menu"), buttons })}` });
  });
}
