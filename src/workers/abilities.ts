// What a character can do: skills, traits and extras, each against its budget.
import { type Derived, macro, type SheetBuilder, word } from "../engine/index.ts";
import type { Game } from "../rules/game.ts";
import { rankLabel, rankOf, ranksUpTo } from "../rules/ladder.ts";
import { sum } from "../rules/numbers.ts";
import { labelOf } from "../rules/outcome.ts";
import type { Advances } from "./advances/tracks.ts";
import type { Chat } from "./chat/chat.ts";
import type { Loadout } from "./gear/loadout.ts";
import { allOf, labelled, rowName, signed } from "./phrases.ts";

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
    const high = ranks.filter((_, index) => !v.chapter && (v.ranks[index] ?? 0) > game.startingSkill);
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
  chat.show(section, "show", card);
  return { section, name };
}

export type Abilities = ReturnType<typeof declareAbilities>;

interface Foundations {
  advances: Advances;
  loadout: Loadout;
  chat: Chat;
}

export function declareAbilities(s: SheetBuilder, game: Game, { advances, loadout, chat }: Foundations) {
  const { skills, spent } = declareSkills(s, game, advances, loadout);
  const traits = declareEntries(s, "traits", chat);
  const extras = declareEntries(s, "extras", chat);
  const used = extras.section.flag("used", labelled("used"));
  const count = (name: string, { section }: typeof traits | typeof extras) =>
    s.derived(name, { count: section.count }, (v) => v.count);
  const budgets = {
    skill: declareBudget(s, "skill", spent, "skill_budget", advances),
    traits: declareBudget(s, "trait", count("trait_count", traits), "trait_slots", advances),
    extras: declareBudget(s, "extras", count("extras_count", extras), "extras_slots", advances),
  };
  return { skills, traits, extras: { ...extras, used }, budgets };
}
