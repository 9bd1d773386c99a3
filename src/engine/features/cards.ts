// Actions that the buttons on chat cards call.
import { type Access, type Acting, addButton, buttonFor } from "../declare/buttons.ts";
import { macro } from "../declare/macro.ts";
import type { List } from "../declare/model.ts";
import { refuse } from "../declare/results.ts";
import { word } from "../declare/text.ts";
import type { CardAction } from "../declare/types.ts";
import type { Engine } from "../run/engine.ts";
import { moveOf } from "../run/moves/plays.ts";
import { pack, unpack } from "./payload.ts";

export function cardAction(engine: Engine, _: List | undefined, name: string, access: Access, fn: Acting): CardAction {
  // That character's sheet is seldom open, so its status line would tell nobody.
  const button = { ...buttonFor(engine, "action", name, undefined, access, fn), hidden: true, whispers: true };
  engine.hooks.clicks.set(addButton(engine, button), ({ id: characterId }, text) => {
    const payload = unpack(name, text);
    const play = payload ? button.play : { ...button.play, fn: () => refuse(word("card-damaged")) };
    return moveOf(play, undefined, { characterId, payload });
  });
  return {
    payload: (values) => macro.raw(pack(name, values)),
    button: (text, values, characterId = "selected") =>
      macro`[${text}](~${macro.raw(`${characterId}|${name}||${pack(name, values)}`)})`,
  };
}
