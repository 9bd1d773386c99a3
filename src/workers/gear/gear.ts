// A piece of gear's row.
import { type Input, joined, macro, type Section, type SheetBuilder, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { labelOf } from "../../rules/outcome.ts";
import { labelled, rowName } from "../phrases.ts";

export const MAX_SOCKETS = 3;

/** The skill as it is stored, which may be one that the game has dropped. */
export const skillIn = (typed: string, game: Game): string => typed.trim().toLowerCase() || (game.skills[0] ?? "");

/**
 * Gear that never left the default skill would silently take the next one, if a GM dropped that skill.
 * Its macro is always stored, and so tells which the default was.
 */
function declareSkillMacro(s: SheetBuilder, game: Game, section: Section<"gear">, skill: Input<string, "gear">): void {
  const totalOf = (id: string) => (game.skills.includes(id) ? `@{${id}_total}` : "0");
  const total = section.derived("skill_macro", { skill: skill.typed }, (v) => totalOf(skillIn(v.skill, game)), {
    stored: true,
  });
  s.onOpen({ reads: { totals: section.all(total) }, changes: { skills: section.all(skill.typed) } }, (v) => ({
    skills: v.skills.map((typed, index) => {
      const used = /^@\{(\w+)_total\}$/.exec(v.totals[index] ?? "")?.[1];
      return used && !game.skills.includes(used) && typed === game.skills[0] ? used : typed;
    }),
  }));
}

export type GearFields = ReturnType<typeof declareGear>;

export function declareGear(s: SheetBuilder, game: Game) {
  const section = s.section("gear");
  const name = section.text("name", labelled("name"));
  const skill = section.choice("skill", game.skills, { ...labelled("skill"), labels: (id) => labelOf("skill", id) });
  const damage = section.whole("damage", { min: 0, max: 9, warn: false });
  const sockets = section.whole("sockets", { min: 0, max: MAX_SOCKETS, initial: 1, warn: false });
  const equipped = section.flag("equipped", labelled("equipped"));
  section.title({ name }, (v) => rowName("gear", v.name));
  declareSkillMacro(s, game, section, skill);

  const names = { name: "name_chat", skill: "skill_chat", damage: "damage_value", problem: "problem" };
  const numbers = [damage, sockets];
  section.derivedGroup(names, { name, skill: skill.typed, damage, numbers: numbers.map(({ valid }) => valid) }, (v) => {
    const id = skillIn(v.skill, game);
    const isKnown = game.skills.includes(id);
    const problems = numbers.filter((_, index) => v.numbers[index] === undefined).map(({ rule }) => rule);
    return {
      name: macro`${rowName("gear", v.name)}`,
      skill: macro`${isKnown ? labelOf("skill", id) : id}`,
      damage: v.damage,
      problem: joined([...problems, isKnown ? "" : word("unknown-skill", { skill: id })], " "),
    };
  });
  return { section, name, skill, damage, sockets, equipped };
}
