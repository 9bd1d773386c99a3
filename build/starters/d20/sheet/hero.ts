// Who the hero is: calling, level, abilities and skills.
import { accept, ask, type Derived, macro, refuse, type SheetBuilder, word } from "orbwright/sheet";
import { ABILITIES, type Ability, CALLINGS, modifierFor, SKILLS, TOP_LEVEL, trainingAt, xpFor } from "./rules.ts";

const D20 = { even: "1d20", favoured: "2d20kh1", hindered: "2d20kl1" };
const whichOdds = ask(word("field-odds"), [
  [word("option-even"), macro.raw(D20.even)],
  [word("option-favoured"), macro.raw(D20.favoured)],
  [word("option-hindered"), macro.raw(D20.hindered)],
]);

const byAbility = <T>(make: (ability: Ability) => T) =>
  Object.fromEntries(ABILITIES.map((ability) => [ability, make(ability)])) as Record<Ability, T>;

function declareLevel(s: SheetBuilder) {
  const level = s.whole("level", { min: 1, max: TOP_LEVEL });
  const xp = s.whole("xp", { min: 0 });
  const needed = s.derived("xp_needed", { level }, (v) => xpFor(Math.min(v.level + 1, TOP_LEVEL)));

  s.action("level_up", { reads: { xp, needed }, changes: { level } }, (v) => {
    if (v.level === TOP_LEVEL) return refuse(word("top-level"));
    if (v.xp < v.needed) return refuse(word("xp-short", { count: v.needed - v.xp }));
    return accept({ level: v.level + 1 }, { notice: word("levelled", { level: v.level + 1 }) });
  });
  return level;
}

export type Hero = ReturnType<typeof declareHero>;

export function declareHero(s: SheetBuilder) {
  const name = s.text("character_name");
  const calling = s.choice("calling", CALLINGS);
  const level = declareLevel(s);
  const training = s.derived("training", { level }, (v) => trainingAt(v.level));

  const odds = s.choice("odds", ["even", "favoured", "hindered", "ask"]);
  const d20 = s.derived("d20", { odds }, (v) => (v.odds === "ask" ? whichOdds : macro.raw(D20[v.odds])));
  // Every card starts so. parts/card.pug draws it.
  const card = macro`&{template:lantern} {{who=${name}}}`;
  const check = (id: string, bonus: Derived<number>) => {
    const label = word(`field-${id}`);
    s.roll(id, macro`${card} {{title=${label}}} {{roll=[[${d20} + ${bonus}]]}}`, { label });
  };

  const scores = byAbility((ability) => s.whole(ability, { min: 1, max: 30, initial: 10 }));
  const mods = byAbility((ability) =>
    s.derived(`${ability}_mod`, { score: scores[ability] }, (v) => modifierFor(v.score)),
  );
  for (const ability of ABILITIES) check(ability, mods[ability]);

  for (const [skill, ability] of Object.entries(SKILLS)) {
    const trained = s.flag(`${skill}_trained`, { label: word("trained-in", { skill: word(`field-${skill}`) }) });
    const uses = { mod: mods[ability], trained, training };
    const bonus = s.derived(`${skill}_bonus`, uses, (v) => v.mod + (v.trained ? v.training : 0));
    check(skill, bonus);
  }

  // The total goes into the turn order, for the selected token.
  const initiative = macro`[[${d20} + ${mods.dexterity} &{tracker}]]`;
  s.roll("initiative", macro`${card} {{title=${word("roll-initiative")}}} {{roll=${initiative}}}`);

  // Any dice that a player types, and a question as they are rolled.
  const dice = s.formula("dice", { initial: "2d6" });
  const bonus = ask(word("ask-bonus"), { initial: 0 });
  s.roll("free", macro`${card} {{title=${word("roll-free")}}} {{roll=[[${dice} + ${bonus}]]}}`);
  return { name, calling, level, training, scores, mods, d20, card };
}
