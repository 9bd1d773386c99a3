// The sheet's roll buttons. Each is plain macro text, so it can be dragged to the macro bar and needs no worker.
import type { Game } from "../../src/rules/game.ts";
import { labelOf, type Message, message } from "../../src/rules/outcome.ts";
import type { SectionName } from "../../src/workers/field.ts";

export interface Roll {
  /** Without `roll_`. */
  name: string;
  section?: SectionName;
  /** The fields of the chat card: macro text, or words. */
  card: Record<string, string | Message>;
}

export function rollsOf({ dice, skills, defendSkill, initiativeSkill }: Game): Roll[] {
  const check = (bonus: string) => ({ roll: `[[${dice} + ${bonus} + (@{modifier_macro})]]`, ladder: "1" });
  const initiative = (ending: string) => ({
    title: message("ui-initiative"),
    roll: `[[${dice} + @{${initiativeSkill}_total} + @{speed}${ending}]]`,
    skill: labelOf("skill", initiativeSkill),
    speed: "@{speed}",
  });
  const shown = { title: "@{name_chat}", text: "@{text_chat}" };
  return [
    ...skills.map((id) => ({ name: id, card: { title: labelOf("skill", id), ...check(`@{${id}_total}`) } })),
    {
      name: "use",
      section: "gear",
      card: {
        title: "@{name_chat}",
        ...check("@{skill_macro}"),
        skill: "@{skill_chat}",
        damage: "[[@{damage_value} + @{power}]]",
        orbs: "@{text_chat}",
      },
    },
    {
      name: "defend",
      card: {
        title: message("ui-defend"),
        ...check(`@{${defendSkill}_total}`),
        skill: labelOf("skill", defendSkill),
        guard: "@{guard}",
      },
    },
    { name: "initiative", card: initiative("") },
    // A button of its own, since Roll20 complains when no token is selected.
    { name: "initiative_tracker", card: initiative(" &{tracker}") },
    ...(["traits", "extras", "orbs"] as const).map((section) => ({ name: "show", section, card: shown })),
    { name: "memory_score", card: { title: labelOf("ui-tab", "reversal"), text: "@{memory_result_chat}" } },
  ];
}

export function macroOf({ card }: Roll, word: (text: Message) => string): string {
  const fields = Object.entries(card).map(
    ([key, value]) => `{{${key}=${typeof value === "string" ? value : word(value)}}}`,
  );
  return `@{whisper_macro} &{template:orbwright} ${fields.join(" ")} {{who=@{character_chat}}}`;
}
