// What a test can do to a character. Each verb checks its names first, then hands one step to the session.

import type { Verbs } from "../api.ts";
import { checkAttrs, checkEvent, checkValue } from "../arguments.ts";
import { buttonsOn, type ChatButton } from "../chat/buttons.ts";
import type { ChatMessage } from "../chat/types.ts";
import { checkPage } from "../compendium/page.ts";
import type { Character } from "../host/character.ts";
import { valuelessChange } from "../host/events.ts";
import type { Holds } from "../host/holds.ts";
import { unknownName } from "../nearest.ts";
import type { Session } from "../session.ts";

import { mapDrop } from "./drops.ts";
import { fieldVerbs } from "./fields.ts";
import { rowVerbs } from "./rows.ts";

function findCardButton(label: string, cards: ChatMessage[]): ChatButton {
  const labels = new Set<string>();
  for (const card of cards.toReversed()) {
    for (const button of buttonsOn(card)) {
      if (button.label.toLowerCase() === label.trim().toLowerCase()) return button;
      labels.add(button.label);
    }
  }
  throw unknownName("No card in chat has a button", label, labels);
}

const holder =
  (session: Session, holds: Holds): Verbs["holdCall"] =>
  (wanted) => {
    const end = holds.add((call) => (typeof wanted === "function" ? wanted(call) : !wanted || call.name === wanted));
    return { release: async () => session.act(end()) };
  };

/** `extend` adds what only a sheet or only a mock has, for this character and for each one opened from it. */
export function createVerbs<Extra extends object>(
  session: Session,
  character: Character,
  extend: (character: Character) => Extra,
): Verbs & Extra {
  const { host } = session;
  const isFirst = host.characters.size === 1;
  const verbs: Verbs = {
    id: character.id,
    ...fieldVerbs(session, character),
    ...rowVerbs(session, character),
    ...session.lists,
    async clickCard(label, { card } = {}) {
      const { command } = findCardButton(String(label), card ? [card] : session.lists.chat);
      return session.act(() => host.tabletop.say(character, command));
    },
    attrs: () => character.attrs(),
    async rename(name) {
      checkValue("character_name", name);
      return session.act(() => character.write([["character_name", name]], "player", !host.quirks.renameFires));
    },
    async fire(event, info) {
      checkEvent(event);
      const name = event.replace(/^change:/i, "").toLowerCase();
      const details = /^change:/i.test(event) ? valuelessChange(name) : {};
      return session.act(() => character.fire(name, { ...details, ...info }));
    },
    reopen: () => session.act(() => character.open()),
    settle: () => session.act(() => {}),
    async tick(milliseconds) {
      if (!(Number.isFinite(milliseconds) && milliseconds >= 0)) {
        throw new RangeError(`tick needs a number of milliseconds, 0 or more, but got ${milliseconds}.`);
      }
      return session.act(() => host.clock.after(milliseconds, () => {}, true), milliseconds);
    },
    holdReply: holder(session, host.heldReplies),
    holdCall: holder(session, host.heldCalls),
    scriptDice: (...faces) => void host.scriptedDice.push(...faces),
    answer: (prompt, answer) => void session.answers.set(prompt, answer),
    async openCharacter({ attrs, drop } = {}) {
      const dropOnMap = drop && mapDrop(session, checkPage(drop));
      const added = host.addCharacter({ ...(drop && { character_name: drop.name }), ...checkAttrs(attrs) });
      const other = createVerbs(session, added, extend);
      await other.reopen();
      await dropOnMap?.(added);
      return other;
    },
    close: () => void (isFirst && session.close()),
  };
  // Copied as descriptors, so that a getter stays lazy.
  return Object.defineProperties(verbs, Object.getOwnPropertyDescriptors(extend(character))) as Verbs & Extra;
}
