// What a test can do to a character. Each verb checks its names first, then hands one step to the session.

import type { CompendiumPage, Fields, Row, Value, Verbs } from "./api.ts";
import { checkAttrs, checkEvent, checkValue } from "./arguments.ts";
import { buttonsOn, type ChatButton } from "./chat/buttons.ts";
import type { ChatMessage } from "./chat/types.ts";
import { categoryOf, checkPage } from "./compendium/page.ts";
import { storable } from "./host/attribute-calls.ts";
import type { Character } from "./host/character.ts";
import { valuelessChange } from "./host/events.ts";
import type { Holds } from "./host/holds.ts";
import type { Layout } from "./host/layout.ts";
import type { DropTarget, Field } from "./markup/index.ts";
import { fullName, isImageAttribute, type RowAddress, sectionKey, splitRowName } from "./names.ts";
import { unknownName } from "./nearest.ts";
import type { Session } from "./session.ts";

/** A player's input is always text. */
function asTyped(value: Value, field: Field | undefined): string {
  if (typeof value !== "boolean") return String(value);
  const box = field?.controls.find(({ type }) => type === "checkbox");
  if (field && !box) return String(value);
  return value ? (box?.value ?? "1") : "0";
}

function findDropTarget({ markup }: Layout, section: string | undefined, wanted: string | undefined): DropTarget {
  if (!markup) throw new Error("A drop fills the fields that the HTML marks, so give mockRoll20 the sheet's html.");
  const owner = section ? `A row of "${section}"` : "The sheet";
  const usable = markup.dropTargets.filter(({ controls }) => controls.length > 0);
  const targets = usable.filter((target) => target.section === section);
  const found = targets.find(({ classes }) => wanted === undefined || classes.includes(wanted.replace(/^sheet-/, "")));
  if (found) return found;
  if (wanted !== undefined && targets.length > 0) {
    throw unknownName(
      `${owner} has no drop target with the class`,
      wanted,
      new Set(targets.flatMap(({ classes }) => classes)),
    );
  }
  const other = usable[0] && (usable[0].section ? `a row of "${usable[0].section}"` : "the sheet itself");
  const advice = other
    ? `Drop the page on ${other}.`
    : 'One has the class "compendium-drop-target", and fields with "accept".';
  throw new Error(`${owner} has no drop target. ${advice}`);
}

function fieldVerbs(session: Session, character: Character, home?: RowAddress): Fields {
  const { layout, quirks, tabletop } = session.host;

  /** The character's own verbs also take the full name of a row's field or button. */
  function locate(fullOrPlain: string) {
    const inRow = home ? undefined : splitRowName(fullOrPlain);
    const row = inRow?.field ? { section: inRow.section, id: character.rowId(inRow) ?? inRow.id } : home;
    const owner = row ? `A row of "${row.section}"` : "The sheet";
    return { row, owner, name: inRow?.field || fullOrPlain, scope: layout.scope(row?.section) };
  }

  function checkPresent(): void {
    if (home && character.rowId(home) === undefined) throw new Error(`Row ${home.id} is no longer on the sheet.`);
  }

  return {
    get: (name) => (home && !character.rowId(home) ? undefined : character.read(fullName(name, home))?.toString()),

    async set(asked, value, { source = "player" } = {}) {
      checkValue(asked, value);
      if (source === "api") {
        return session.act(() => character.write([[fullName(asked, home), storable(value, quirks)]], source));
      }
      checkPresent();
      if (!home && isImageAttribute(asked)) throw new Error(`A player cannot edit "${asked}". Pass { source: "api" }.`);
      const { row, owner, name, scope } = locate(asked);
      const field = scope?.fields.get(name.toLowerCase());
      if (layout.markup && !field && asked.toLowerCase() !== "character_name") {
        const known = Array.from(scope?.fields.values() ?? [], (other) => other.name);
        throw unknownName(`${owner} has no attribute`, name, known, ' To write it anyway, pass { source: "api" }.');
      }
      return session.act(() => character.write([[fullName(field?.name ?? name, row), asTyped(value, field)]], source));
    },

    async click(asked) {
      checkPresent();
      const { row, owner, name, scope } = locate(asked);
      if (!layout.markup) return session.act(() => character.clickAction(name, row, {}));
      const key = name.toLowerCase();
      const buttons = scope?.buttons;
      const button = buttons?.get(`act_${key}`) ?? buttons?.get(`roll_${key}`) ?? buttons?.get(key);
      const known = Array.from(buttons?.values() ?? [], (other) => other.name);
      if (!button) throw unknownName(`${owner} has no button`, name, known);
      return session.act(() => tabletop.press(character, button, row));
    },

    send: (text) => session.act(() => tabletop.say(character, String(text), home)),

    async drop(given, { target } = {}) {
      checkPresent();
      const [page, found] = [checkPage(given), findDropTarget(layout, home?.section, target)];
      return session.act(() => character.drop(page, found, home));
    },
  };
}

function rowVerbs(session: Session, character: Character): Pick<Verbs, "addRow" | "rows" | "reorder"> {
  const { layout, newRowId } = session.host;

  function knownSection(name: string): string {
    const section = sectionKey(name);
    const sections = layout.markup?.sections;
    if (sections?.has(section) === false)
      throw unknownName("The sheet has no repeating section", name, sections.keys());
    return section;
  }

  const rowAt = (address: RowAddress): Row => ({
    id: address.id,
    ...fieldVerbs(session, character, address),
    remove: () => session.act(() => character.removeRow(address, "player")),
  });

  return {
    async addRow(name, fields = {}) {
      const address = { section: knownSection(name), id: newRowId() };
      const known = layout.scope(address.section)?.fields;
      const unknown = Object.keys(checkAttrs(fields)).find((field) => known?.has(field.toLowerCase()) === false);
      if (unknown) throw unknownName(`A row of "${address.section}" has no attribute`, unknown, known?.keys() ?? []);
      await session.act(() => character.addRow(address));
      const row = rowAt(address);
      for (const [field, value] of Object.entries(fields)) await row.set(field, value);
      return row;
    },

    rows(name) {
      const section = knownSection(name);
      return character.rowIds(section).map((id) => rowAt({ section, id }));
    },

    async reorder(name, rows) {
      const section = knownSection(name);
      const ids = rows.map((row) => {
        const asked = typeof row === "string" ? row : row.id;
        const id = character.rowId({ section, id: asked });
        if (!id) throw unknownName(`"${section}" has no row`, asked, character.rowIds(section));
        return id;
      });
      return session.act(() =>
        character.reorder(section, [...new Set([...ids, ...character.rowIds(section)])], "player"),
      );
    },
  };
}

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

/** The map takes a page whose category is a class of a drop target. Returns what fills the character that it makes. */
function mapDrop(session: Session, page: CompendiumPage): (character: Character) => Promise<void> {
  const { layout, quirks } = session.host;
  const target = findDropTarget(layout, undefined, categoryOf(page).toLowerCase());
  return async (character) => {
    await session.act(() => character.drop(page, target));
    if (!quirks.sheetDropFiresEvent) await session.act(() => character.fire("sheet:compendium-drop", {}));
  };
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
