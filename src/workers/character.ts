// Who a character is, their health, and what they can do.
import { type Derived, macro, type SheetBuilder, word } from "../engine/index.ts";
import type { Game } from "../rules/game.ts";
import { rankLabel, rankOf, ranksUpTo } from "../rules/ladder.ts";
import { sum } from "../rules/numbers.ts";
import { labelOf } from "../rules/outcome.ts";
import type { Advances } from "./advances/tracks.ts";
import type { FoeFields } from "./foes.ts";
import type { Loadout } from "./gear.ts";
import { allOf, labelled, rowName, signed } from "./phrases.ts";
import type { Chat } from "./rolls/chat.ts";

const TABS = ["character", "advances", "orbs", "gear", "reversal", "guide", "settings"] as const;
export const MAX_HEALTH = 999;

export function declareIdentity(s: SheetBuilder) {
  const tab = s.choice("tab", TABS, { ...labelled("tab"), state: true, labels: (id) => labelOf("ui-tab", id) });
  const name = s.text("character_name", labelled("character_name"));
  s.text("concept", labelled("concept"));
  s.text("notes", labelled("notes"));
  // Roll20 puts the name into every attribute call.
  s.derived("character_name_warning", { name }, (v) => (/[|}]/.test(v.name) ? word("name-breaks-rolls") : ""));
  return { tab, name };
}

export type Health = ReturnType<typeof declareHealth>;

export function declareHealth(s: SheetBuilder, game: Game, vigour: Derived<number>, foe: FoeFields) {
  const range = { min: 0, max: MAX_HEALTH };
  const current = s.whole("health", { ...range, initial: game.baseHealth, warn: false });
  const max = s.derived("health_max", { vigour, role: foe.role, fixed: foe.numbers.health }, (v) =>
    v.role === "foe" ? v.fixed : game.baseHealth + v.vigour,
  );
  s.derived("health_problem", { health: current.valid, max }, (v) => {
    if (v.health === undefined) return word("bad-number", range);
    return v.health > v.max ? word("health-over", { max: v.max }) : "";
  });
  return { current, max };
}

function declareBudget(s: SheetBuilder, id: string, spent: Derived<number>, limit: string, { tracks }: Advances) {
  // A GM may have dropped the track that sets this limit.
  const grants = tracks.filter(({ track }) => track.grant === limit).map(({ grant }) => grant);
  const texts = s.derivedGroup({ note: `${id}_note`, warning: `${id}_warning` }, { spent, grants }, (v) => {
    const left = (v.grants[0] ?? v.spent) - v.spent;
    return {
      note: left > 0 ? word("budget-left", { count: left }) : "",
      warning: left < 0 ? word("budget-over", { count: -left }) : "",
    };
  });
  return { ...texts, spent, limit };
}

function declareSkills(s: SheetBuilder, game: Game, { chapter }: Advances, loadout: Loadout) {
  const max = rankOf(Infinity, game).value;
  const options = ranksUpTo(max, game).map(({ id, value }) => ({
    value,
    label: word("ui-rank-option", { rank: labelOf("rank", id), value: signed(value) }),
  }));
  const skills = loadout.skills.map(({ id, bonus, source }) => {
    const rank = s.whole(id, { min: 0, max, options, label: labelOf("skill", id) });
    return { id, rank, bonus, source, total: s.derived(`${id}_total`, { rank, bonus }, (v) => v.rank + v.bonus) };
  });

  const ranks = skills.map(({ rank }) => rank);
  s.derived("starting_skill_warning", { chapter, ranks }, (v) => {
    const high = ranks.filter((_, index) => !v.chapter && (v.ranks[index] as number) > game.startingSkill);
    const vars = { skills: allOf(high.map(({ label }) => label)), rank: rankLabel(game.startingSkill, game) };
    return high.length ? word("starting-skill", vars) : "";
  });
  return { skills, spent: s.derived("skill_spent", { ranks }, (v) => sum(v.ranks)) };
}

/** Traits and extras are both a name and a line of text. */
function declareEntries<S extends "traits" | "extras">(s: SheetBuilder, id: S, chat: Chat) {
  const section = s.section(id);
  const name = section.text("name", labelled("name"));
  const text = section.text("text", labelled("text"));
  section.title({ name }, (v) => rowName(id, v.name));
  const card = section.derivedGroup({ title: "name_chat", text: "text_chat" }, { name, text }, (v) => ({
    title: macro`${rowName(id, v.name)}`,
    text: macro`${v.text}`,
  }));
  section.roll("show", chat.showing(card));
  return { section, name };
}

export type Abilities = ReturnType<typeof declareAbilities>;

export function declareAbilities(
  s: SheetBuilder,
  game: Game,
  on: { advances: Advances; loadout: Loadout; chat: Chat },
) {
  const { skills, spent } = declareSkills(s, game, on.advances, on.loadout);
  const traits = declareEntries(s, "traits", on.chat);
  const extras = declareEntries(s, "extras", on.chat);
  const used = extras.section.flag("used", labelled("used"));
  const count = (name: string, { section }: typeof traits | typeof extras) =>
    s.derived(name, { count: section.count }, (v) => v.count);
  const budgets = {
    skill: declareBudget(s, "skill", spent, "skill_budget", on.advances),
    traits: declareBudget(s, "trait", count("trait_count", traits), "trait_slots", on.advances),
    extras: declareBudget(s, "extras", count("extras_count", extras), "extras_slots", on.advances),
  };
  return { skills, traits, extras: { ...extras, used }, budgets };
}
