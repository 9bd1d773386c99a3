// The chat menu: a whisper with a button for each of the character's rolls.
import { accept, type Macro, macro, type SheetBuilder, type Text, type Values, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { buttonName } from "../../rules/names.ts";
import { labelOf } from "../../rules/outcome.ts";
import { card } from "../chat/cards.ts";
import { type Chat, forGm, TO_GM } from "../chat/chat.ts";
import type { FoeFields } from "../foes.ts";
import type { GearFields } from "../gear/gear.ts";
import { rowName } from "../phrases.ts";

interface Foundations {
  gear: GearFields;
  foe: FoeFields;
  chat: Chat;
}

/** A name cannot be escaped as a whisper's target. Whoever whispers to the GM sees it too. */
const whisperTo = (who: string): Macro =>
  /^[^"#$%&@?[\]{}|\r\n]+$/.test(who.trim()) ? macro.raw(`/w "${who.trim()}"`) : TO_GM;

/** Gives the name of its button. */
export function declareMenu(s: SheetBuilder, game: Game, { gear, foe, chat }: Foundations): string {
  const name = buttonName("menu", game);
  const reads = { who: chat.who, role: foe.role, gear: gear.section.all({ name: gear.name }) };
  function postMenu(v: Values<typeof reads>, { characterId }: { characterId: string }, whisper: Macro) {
    const button = (label: Text, roll: string) => macro`[${label}](~${macro.raw(`${characterId}|${roll}`)}) `;
    const forHero = [
      ...game.skills.map((id) => button(labelOf("skill", id), id)),
      ...v.gear.map((row) => button(rowName("gear", row.name), `repeating_gear_${row.id}_use`)),
      button(word("ui-strike"), buttonName("strike", game)),
    ];
    const menu = [
      ...(v.role === "foe" ? [button(word("ui-attack"), buttonName("foe_attack", game))] : forHero),
      button(word("ui-defend"), "defend"),
      button(word("ui-initiative"), "initiative"),
      button(word("ui-tracker"), "initiative_tracker"),
    ];
    return accept({}, { post: macro`${whisper} ${card({ who: v.who, title: word("ui-menu"), menu })}` });
  }
  s.roll(name, { reads, changes: {} }, (v, press) => postMenu(v, press, whisperTo(v.who)));
  s.action(forGm(name), { reads, changes: {} }, (v, press) => postMenu(v, press, TO_GM));
  return name;
}
