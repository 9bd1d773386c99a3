// Gear, the orbs in its sockets, and the bonuses that they give.
import { accept, type Derived, joined, macro, refuse, type SheetBuilder, word } from "../engine/index.ts";
import type { Game } from "../rules/game.ts";
import { bestBonus, isOverfull, isWielded, socket } from "../rules/gear.ts";
import { range } from "../rules/numbers.ts";
import { bonusesOf } from "../rules/orbs.ts";
import { labelOf } from "../rules/outcome.ts";
import { colourOf } from "./orbs/colour.ts";
import type { Orbs } from "./orbs/orbs.ts";
import { givesText, orbName, pointsOf, readingOf } from "./orbs/wording.ts";
import { allOf, labelled, rowName, signed } from "./phrases.ts";

const MAX_SOCKETS = 3;

export type GearFields = ReturnType<typeof declareGear>;

export function declareGear(s: SheetBuilder, game: Game) {
  const section = s.section("gear");
  const name = section.text("name", labelled("name"));
  const skill = section.choice("skill", game.skills, { ...labelled("skill"), labels: (id) => labelOf("skill", id) });
  const damage = section.whole("damage", { min: 0, max: 9, warn: false });
  const sockets = section.whole("sockets", { min: 0, max: MAX_SOCKETS, initial: 1, warn: false });
  const equipped = section.flag("equipped", labelled("equipped"));
  section.title({ name }, (v) => rowName("gear", v.name));

  /** The skill as it is stored, which may be one that the game has dropped. */
  const skillIn = (typed: string): string => typed.trim().toLowerCase() || (game.skills[0] as string);
  const names = { name: "name_chat", skill: "skill_chat", damage: "damage_value", problem: "problem" };
  const numbers = [damage, sockets];
  section.derivedGroup(names, { name, skill: skill.typed, damage, numbers: numbers.map(({ valid }) => valid) }, (v) => {
    const id = skillIn(v.skill);
    const isKnown = game.skills.includes(id);
    const problems = numbers.filter((_, index) => v.numbers[index] === undefined).map(({ rule }) => rule);
    return {
      name: macro`${rowName("gear", v.name)}`,
      skill: macro`${isKnown ? labelOf("skill", id) : id}`,
      damage: v.damage,
      problem: joined([...problems, isKnown ? "" : word("unknown-skill", { skill: id })], " "),
    };
  });

  // Gear that never left the default skill would silently take the next one, if a GM dropped that skill.
  // The macro is always stored, and so tells which the default was.
  const totalOf = (id: string) => (game.skills.includes(id) ? `@{${id}_total}` : "0");
  const total = section.derived("skill_macro", { skill: skill.typed }, (v) => totalOf(skillIn(v.skill)), {
    stored: true,
  });
  s.onOpen({ reads: { totals: section.all(total) }, changes: { skills: section.all(skill.typed) } }, (v) => ({
    skills: v.skills.map((typed, index) => {
      const used = /^@\{(\w+)_total\}$/.exec(v.totals[index] ?? "")?.[1];
      return used && !game.skills.includes(used) && typed === game.skills[0] ? used : typed;
    }),
  }));

  return { section, name, skill, skillIn, damage, sockets, equipped };
}

function declareSockets(game: Game, { section, name, sockets, equipped }: GearFields, orbs: Orbs): void {
  const { typed, holder, selected } = orbs;
  const reads = { name, equipped, id: section.id, sockets: sockets.valid, held: holder.from(selected) };
  const chosen = orbs.section.where(selected).all({ ...typed, holder, selected });
  section.action("socket", { reads, changes: { chosen } }, (v) => {
    if (v.chosen.length === 0) return refuse(word("socket-none"));
    if (v.sockets === undefined) return refuse(sockets.rule);
    const staying = v.held.filter((isSelected) => !isSelected).length;
    const outcome = socket({ sockets: v.sockets, equipped: v.equipped, held: staying }, v.chosen.length);
    if (!outcome.ok) return refuse(outcome.reason);
    const vars = { orbs: allOf(v.chosen.map((orb) => orbName(orb, game))), gear: rowName("gear", v.name) };
    return accept(
      { chosen: v.chosen.map(({ id }) => ({ id, holder: v.id, selected: false })) },
      {
        notice: word(v.equipped ? "socketed" : "socketed-unequipped", vars),
        step: word("step-socket", { gear: vars.gear }),
      },
    );
  });

  section.action("unsocket", { reads: { name }, changes: { held: holder.from({ ...typed, holder }) } }, (v) => {
    if (v.held.length === 0) return refuse(word("holds-nothing", { gear: rowName("gear", v.name) }));
    const orb = allOf(v.held.map((each) => orbName(each, game)));
    const report = { notice: word("unsocketed", { orb }), step: word("step-unsocket", { orb }) };
    return accept({ held: v.held.map(({ id }) => ({ id, holder: "" })) }, report);
  });

  orbs.section.action("unsocket", { reads: typed, changes: { holder: holder.typed } }, (v) => {
    const orb = orbName(v, game);
    if (!v.holder) return refuse(word("not-socketed", { orb }));
    return accept({ holder: "" }, { notice: word("unsocketed", { orb }), step: word("step-unsocket", { orb }) });
  });
}

export type Loadout = ReturnType<typeof declareLoadout>;

export function declareLoadout(s: SheetBuilder, game: Game, gear: GearFields, orbs: Orbs) {
  const { name, sockets, equipped } = gear;
  const { typed, holder } = orbs;
  declareSockets(game, gear, orbs);
  orbs.section.derived("holder", { gear: holder.to({ name }) }, (v) => (v.gear ? rowName("gear", v.gear.name) : ""));

  const colours = range(MAX_SOCKETS).map((index) => `socket_${index}`);
  const names = { contents: "contents", chat: "text_chat", warning: "warning", isWielded: "is_wielded", colours };
  const filled = gear.section.derivedGroup(names, { sockets, equipped, orbs: holder.from(typed) }, (v) => {
    const state = { ...v, held: v.orbs.length };
    const lines = v.orbs.map((orb) =>
      word("held-orb", { orb: orbName(orb, game), gives: givesText(readingOf(orb, game), game) }),
    );
    return {
      contents: joined(lines, "\n"),
      chat: macro`${v.orbs.map((orb) => orbName(orb, game))}`,
      warning: isOverfull(state) ? word("overfull", { held: state.held, sockets: v.sockets }) : "",
      isWielded: isWielded(state),
      colours: colours.map((_, index) => {
        const orb = v.orbs[index];
        return orb ? colourOf(pointsOf(orb)) : index < v.sockets ? "open" : "absent";
      }),
    };
  });

  const targets = [...game.stats, ...game.skills];
  const best = targets.map((id) => ({ bonus: game.stats.includes(id) ? id : `${id}_bonus`, source: `${id}_source` }));
  const socketed = orbs.section.where(holder).all({ ...typed, counts: holder.to(filled.isWielded) });
  const totals = s.derivedGroup({ best, count: "orbs_wielded", warning: "wield_warning" }, { socketed }, (v) => {
    const wielded = v.socketed
      .filter(({ counts }) => counts)
      .map((orb) => ({ orb, bonuses: bonusesOf(readingOf(orb, game), game) }));
    const count = wielded.length;
    return {
      best: targets.map((id) => {
        const { amount, uncapped, source } = bestBonus(id, wielded, game);
        const vars = source && { orb: orbName(source.orb, game), amount: signed(amount), uncapped: signed(uncapped) };
        return { bonus: amount, source: vars ? word(uncapped > amount ? "source-capped" : "source", vars) : "" };
      }),
      count,
      warning: count > game.wieldLimit ? word("wield-over", { count, max: game.wieldLimit }) : "",
    };
  });

  const all = totals.best.map((fields, index) => ({ id: targets[index] as string, ...fields }));
  const stats = all.slice(0, game.stats.length);
  return {
    stats,
    skills: all.slice(game.stats.length),
    stat: (id: "power" | "guard" | "speed" | "vigour") =>
      stats.find((each) => each.id === id)?.bonus as Derived<number>,
    colours: filled.colours,
    orbsInGear: holder.from(typed),
    isWielded: filled.isWielded,
  };
}
