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
import type { Viewer } from "../session.ts";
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
  (viewer: Viewer, holds: Holds): Verbs["holdCall"] =>
  (wanted) => {
    const end = holds.add((call) => (typeof wanted === "function" ? wanted(call) : !wanted || call.name === wanted));
    return { release: async () => viewer.act(end()) };
  };

/** What differs between a sheet and a mock. */
export interface Kind<Extra> {
  /** What only this kind has, for each character in each browser. */
  extend(viewer: Viewer, character: Character): Extra;
  /** Adds a browser, with the `load` that `openViewer` was given. */
  addViewer(beside: Viewer, load: (() => unknown) | undefined): Promise<Viewer>;
}

/** A caller whose sheet failed to open has nothing to close it with. */
export const closingOnFailure = (opened: Pick<Verbs, "close">, action: Promise<unknown>): Promise<unknown> =>
  action.catch((error) => {
    opened.close();
    throw error;
  });

/** Only the character that a browser was opened for closes it. */
export function createVerbs<Extra extends object>(
  viewer: Viewer,
  character: Character,
  kind: Kind<Extra>,
  closesViewer = true,
): Verbs & Extra {
  const { host, session } = viewer;
  const verbs: Verbs = {
    id: character.id,
    ...fieldVerbs(viewer, character),
    ...rowVerbs(viewer, character),
    ...session.lists,
    async clickCard(label, { card } = {}) {
      const { command } = findCardButton(String(label), card ? [card] : session.lists.chat);
      return viewer.act(() => host.tabletop.say(character, command));
    },
    attrs: () => character.attrs(),
    async rename(name) {
      checkValue("character_name", name);
      return viewer.act(() => character.write([["character_name", name]], "player", !host.quirks.renameFires));
    },
    async fire(event, info) {
      checkEvent(event);
      const name = event.replace(/^change:/i, "").toLowerCase();
      const details = /^change:/i.test(event) ? valuelessChange(name) : {};
      return viewer.act(() => character.fire(name, { ...details, ...info }));
    },
    reopen: () => viewer.act(() => character.open()),
    settle: () => viewer.act(() => {}),
    async tick(milliseconds) {
      if (!(Number.isFinite(milliseconds) && milliseconds >= 0)) {
        throw new RangeError(`tick needs a number of milliseconds, 0 or more, but got ${milliseconds}.`);
      }
      return viewer.act(() => host.clock.after(milliseconds, () => {}, true), milliseconds);
    },
    holdReply: holder(viewer, host.heldReplies),
    holdCall: holder(viewer, host.heldCalls),
    scriptDice: (...faces) => void host.game.scriptedDice.push(...faces),
    answer: (prompt, answer) => void session.answers.set(prompt, answer),
    async openCharacter({ attrs, drop } = {}) {
      const dropOnMap = drop && mapDrop(viewer, checkPage(drop));
      const added = host.addCharacter({ ...(drop && { character_name: drop.name }), ...checkAttrs(attrs) });
      const other = createVerbs(viewer, added, kind, false);
      await other.reopen();
      await dropOnMap?.(added);
      return other;
    },
    async openViewer(load) {
      const added = await kind.addViewer(viewer, load);
      const other = createVerbs(added, added.host.characters.get(character.id) as Character, kind);
      await closingOnFailure(other, other.settle().then(other.reopen));
      return other;
    },
    close: () => void (closesViewer && viewer.close()),
  };
  // Copied as descriptors, so that a getter stays lazy.
  return Object.defineProperties(verbs, Object.getOwnPropertyDescriptors(kind.extend(viewer, character))) as Verbs &
    Extra;
}
