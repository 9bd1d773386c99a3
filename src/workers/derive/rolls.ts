// Roll buttons need no worker: they read these attributes, which hold macro text or text made safe for chat.
import { message } from "../../rules/outcome.ts";
import { rowName } from "../orb-rows.ts";
import type { Derivation, Sheet } from "../sheet.ts";
import { chatText } from "../words.ts";

// A list, since a typed answer such as "+2" or a blank would break the formula.
const MODIFIERS = "0|1|2|3|4|5|6|-1|-2|-3|-4|-5|-6";

export function rollDerivations({ table, say }: Sheet): Derivation[] {
  const inQuery = (key: string) => chatText(say(message(key))).replace(/,/g, "&#44;");
  return [
    {
      from: [table.name],
      gives: [table.nameChat],
      derive: (character) => character.put(table.nameChat, chatText(character.get(table.name))),
    },
    {
      from: [table.modifier, table.whisper],
      gives: [table.modifierMacro, table.whisperMacro],
      derive(character) {
        const modifier = character.get(table.modifier);
        const ask = `?{${inQuery("ask-whisper")}|${inQuery("ask-public")},|${inQuery("ask-gm")},/w gm}`;
        character.put(
          table.modifierMacro,
          modifier === "ask" ? `?{${inQuery("ask-modifier")}|${MODIFIERS}}` : modifier,
        );
        character.put(table.whisperMacro, { never: "", always: "/w gm", ask }[character.get(table.whisper)]);
      },
    },
    ...[table.traits, table.extras].map(
      (section): Derivation => ({
        section,
        from: [section.rowName, section.text],
        watches: section.inputs,
        gives: [section.nameChat, section.textChat],
        deriveRow(row) {
          row.put(section.nameChat, chatText(say(rowName(row))));
          row.put(section.textChat, chatText(row.get(section.text)));
        },
      }),
    ),
  ];
}
