// The field table: every attribute of the sheet, declared once.
import { MAX_COUNT } from "../rules/advances.ts";
import { ELEMENTS, type Game } from "../rules/game.ts";
import { boxNames, rankOf, ranksUpTo } from "../rules/ladder.ts";
import { range } from "../rules/numbers.ts";
import { MAX_POINTS } from "../rules/orbs.ts";
import { labelOf, message } from "../rules/outcome.ts";
import { BEST_SCORES, CARD_STATES } from "../rules/reversal.ts";
import { triangular } from "../rules/triangular.ts";
import { declareFields, type Field, isWhole, type SectionName } from "./field.ts";
import { signed } from "./words.ts";

const TABS = ["character", "advances", "orbs", "gear", "reversal", "guide", "settings"] as const;
const MAX_HEALTH = 999;

export interface Section {
  name: SectionName;
  fields: Field[];
  inputs: Field[];
  /** Roll20's list of the rows that a player has dragged into place. */
  order: Field<string>;
  /** Our list of every row. Roll20 never says where a deleted row stood, and undo needs to know. */
  roster: Field<string>;
  /** What an import held for a row under keys that this game doesn't know. */
  unknown: Field<string>;
  rowName: Field<string>;
  nameChat: Field<string>;
  textChat: Field<string>;
}

export type Table = ReturnType<typeof createTable>;

export function createTable(game: Game) {
  const { all, text, derived, flag, choice, whole } = declareFields();
  const state = { role: "state" } as const;
  const skillLabel = (id: string) => labelOf("skill", id);

  function section<T>(name: SectionName, declare: (row: ReturnType<typeof declareFields>) => T): Section & T {
    const row = declareFields(name);
    const handles = {
      rowName: row.text("name"),
      ...declare(row),
      unknown: row.text("unknown_keys"),
      nameChat: row.derived("name_chat"),
      textChat: row.derived("text_chat"),
      order: text(`_reporder_repeating_${name}`, { role: "roll20" }),
      roster: derived(`${name}_roster`),
    };
    return { ...handles, name, fields: row.all, inputs: row.all.filter(({ role }) => role === "input") };
  }

  const budget = (id: string, spent: string, limit: string) => ({
    spent: derived(spent),
    /** The attribute that some track may grant. */
    limit,
    note: derived(`${id}_note`),
    warning: derived(`${id}_warning`),
  });

  const skillTop = rankOf(Infinity, game).value;
  const skillOptions = ranksUpTo(skillTop, game).map(({ id, value }) => ({
    value: `${value}`,
    label: message("ui-rank-option", { rank: labelOf("rank", id), value: signed(value) }),
  }));

  const table = {
    format: text("sheet_format", state),
    notice: text("notice", state),
    tab: choice("tab", TABS, (id) => labelOf("ui-tab", id), state),
    history: text("undo_history", state),
    undoLabel: derived("undo_label"),
    transfer: text("transfer", state),
    unknown: text("import_unknown_keys"),

    name: text("character_name"),
    nameChat: derived("character_chat"),
    concept: text("concept"),
    notes: text("notes"),
    health: whole("health", 0, MAX_HEALTH, { initial: `${game.baseHealth}` }),
    healthMax: derived("health_max"),

    xp: whole("xp", 0, MAX_COUNT),
    chapter: whole("chapter", 0, MAX_COUNT),
    freeAdvances: whole("free_advances", 0, MAX_COUNT),
    advancing: flag("advancing"),
    showXp: flag("show_xp", state),
    creating: derived("creating"),
    creationWarning: derived("creation_warning"),
    offers: derived("advance_offers"),
    price: derived("advance_price"),
    tracks: game.tracks.map((track) => {
      const { id, top } = track;
      const label = (key: string) => message(key, { track: labelOf("track", id) });
      const options = ranksUpTo(top, game).map((rank) => ({ value: rank.id, label: labelOf("rank", rank.id) }));
      return {
        track,
        advances: whole(`${id}_advances`, 0, triangular(top), { label: label("field-advances") }),
        level: derived(`${id}_level`),
        overflow: derived(`${id}_overflow`),
        rank: derived(`${id}_rank`, { options, label: label("ui-field-rank") }),
        rankLabel: derived(`${id}_rank_label`),
        progress: derived(`${id}_progress`),
        grant: derived(track.grant),
        boxes: boxNames(track, game).map((group) => group.map((name) => flag(name, { role: "derived" }))),
      };
    }),
    questions: game.questions.map((id) => flag(`question_${id}`, { label: labelOf("question", id) })),
    achievements: game.achievements.map((id) => ({
      done: flag(`achievement_${id}`, { label: labelOf("achievement", id) }),
      paid: flag(`achievement_${id}_paid`, { label: labelOf("achievement", id) }),
    })),

    skills: game.skills.map((id) => ({
      id,
      rank: whole(id, 0, skillTop, { label: skillLabel(id), options: skillOptions }),
      bonus: derived(`${id}_bonus`),
      source: derived(`${id}_source`),
      total: derived(`${id}_total`),
    })),
    startingSkillWarning: derived("starting_skill_warning"),
    stats: game.stats.map((id) => ({ id, bonus: derived(id), source: derived(`${id}_source`) })),
    budgets: {
      skill: budget("skill", "skill_spent", "skill_budget"),
      traits: budget("trait", "trait_count", "trait_slots"),
      extras: budget("extras", "extras_count", "extras_slots"),
    },

    modifier: choice("modifier", ["3", "2", "1", "0", "-1", "-2", "-3", "ask"], optionLabel, { initial: "0" }),
    whisper: choice("whisper", ["never", "always", "ask"], optionLabel),
    modifierMacro: derived("modifier_macro"),
    whisperMacro: derived("whisper_macro"),

    forgeRatio: text("forge_ratio"),
    forgeLevel: whole("forge_level", 1, MAX_POINTS, { initial: "" }),
    selection: derived("orb_selection"),
    mergePreview: derived("merge_preview"),
    mergeState: derived("merge_state"),
    mergeColour: derived("merge_colour"),
    wielded: derived("orbs_wielded"),
    wieldWarning: derived("wield_warning"),

    traits: section("traits", (row) => ({ text: row.text("text") })),
    extras: section("extras", (row) => ({ text: row.text("text"), used: row.flag("used") })),
    orbs: section("orbs", (row) => ({
      points: ELEMENTS.map((id, index) =>
        row.whole(id, 0, MAX_POINTS, { initial: index ? "0" : "1", label: labelOf("element", id) }),
      ),
      selected: row.flag("selected"),
      gear: row.text("gear"),
      worth: row.derived("worth"),
      level: row.derived("level"),
      ratio: row.derived("ratio"),
      type: row.derived("type"),
      recipe: row.derived("recipe"),
      tier: row.derived("tier"),
      hint: row.derived("hint"),
      title: row.derived("title"),
      gives: row.derived("gives"),
      colour: row.derived("colour"),
      problem: row.derived("problem"),
      holder: row.derived("holder"),
    })),
    gear: section("gear", (row) => ({
      skill: row.choice("skill", game.skills, skillLabel),
      damage: row.whole("damage", 0, 9),
      sockets: row.whole("sockets", 0, 3, { initial: "1" }),
      equipped: row.flag("equipped"),
      skillMacro: row.derived("skill_macro"),
      skillChat: row.derived("skill_chat"),
      damageValue: row.derived("damage_value"),
      problem: row.derived("problem"),
      contents: row.derived("contents"),
      colours: range(3).map((index) => row.derived(`socket_${index}`)),
      warning: row.derived("warning"),
    })),

    memory: {
      size: choice("memory_size", game.memorySizes.map(String), String, { initial: `${game.memoryStart}` }),
      scores: text("memory_scores"),
      deck: text("memory_deck", state),
      moves: whole("memory_moves", 0, Infinity, state),
      peeks: whole("memory_peeks", 0, Infinity, state),
      columns: derived("memory_columns"),
      result: derived("memory_result"),
      resultChat: derived("memory_result_chat"),
      best: range(BEST_SCORES).map((index) => derived(`memory_best_${index}`)),
      cards: range(Math.max(...game.memorySizes)).map((index) => ({
        state: choice(`memory_state_${index}`, CARD_STATES, String, state),
        face: derived(`memory_face_${index}`),
        colour: derived(`memory_colour_${index}`),
      })),
    },
  };

  const typedNumbers = all.filter(isWhole).filter(({ role }) => role === "input");
  return {
    ...table,
    problems: typedNumbers.map((field) => ({ field, problem: derived(`${field.name}_problem`) })),
    sections: [table.traits, table.extras, table.orbs, table.gear] as Section[],
    /** Every field outside the repeating sections. */
    fields: all,
    inputs: all.filter(({ role }) => role === "input"),
  };
}

const optionLabel = (value: string) => (Number.isNaN(+value) ? labelOf("ui-option", value) : signed(+value));
