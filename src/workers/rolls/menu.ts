// The chat menu: a whisper with a button for each of the character's rolls.
import { accept, type Macro, macro, type SheetBuilder, type Text, word } from "../../engine/index.ts";
import type { Game } from "../../rules/game.ts";
import { buttonName } from "../../rules/names.ts";
import { labelOf } from "../../rules/outcome.ts";
import { card } from "../chat/cards.ts";
import type { Chat } from "../chat/chat.ts";
import type { FoeFields } from "../foes.ts";
import type { GearFields } from "../gear/gear.ts";
import { rowName } from "../phrases.ts";

interface Foundations {
  gear: GearFields;
  foe: FoeFields;
  chat: Chat;
}

/** A name cannot be escaped as a whisper's target. Whoever whispers to the GM sees it too. */
const targetFor = (who: string): Macro =>
  macro.raw(/^[^"#$%&@?[\]{}|\r\n]+$/.test(who.trim()) ? `"${who.trim()}"` : "gm");

/** Gives the name of its button. */
export function declareMenu(s: SheetBuilder, game: Game, { gear, foe, chat }: Foundations): string {
  const name = buttonName("menu", game);
  const reads = { who: chat.who, role: foe.role, gear: gear.section.all({ name: gear.name }) };
  s.roll(name, { reads, changes: {} }, (v, { characterId }) => {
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
    return accept({}, { post: macro`/w ${targetFor(v.who)} ${card({ who: v.who, title: word("ui-menu"), menu })}` });
  });
  return name;
}
