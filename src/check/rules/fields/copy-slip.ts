// Sheets are written by copying a row and renaming it. This finds the copy in which one name was not renamed.

import { reference } from "../../../roll20/macro/outline.ts";
import { attributeOf, type TreeElement } from "../../../roll20/markup/index.ts";
import { groupBy } from "../../common/group-by.ts";
import { lazily } from "../../common/lazily.ts";
import { quoted, spotOf } from "../../common/text.ts";
import { parentOf } from "../../sheet/tree.ts";
import { rule } from "../rule.ts";

/** One word or number of an attribute's name. */
interface Word {
  text: string;
  name: string;
  element: TreeElement;
}

/** An element and all that is in it. Copies have the same shape, and so the same number of words. */
interface Passage {
  shape: string;
  words: Word[];
  /** What holds it and its neighbours. */
  home?: TreeElement | undefined;
}

const fewestCopies = 4;
const mostWords = 120;

function ownPassage(element: TreeElement): Passage {
  const declared = /^(?:attr|roll)_(.+)/i.exec(attributeOf(element, "name") ?? "")?.[1];
  const value = element.tagName === "option" ? "" : (attributeOf(element, "value") ?? "");
  const names = [...(declared ? [declared] : []), ...Array.from(value.matchAll(reference), ([, name = ""]) => name)];
  const split = names.map((name) =>
    (name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\d+/gu) ?? []).map((text) => ({
      text: text.toLowerCase(),
      name,
      element,
    })),
  );
  const shape =
    names.length > 0 ? `${element.tagName}${attributeOf(element, "type")}${split.map(({ length }) => length)};` : "";
  return { shape, words: split.flat() };
}

function passagesOf(elements: TreeElement[]): Passage[] {
  const passages = new Map(elements.map((element) => [element, ownPassage(element)]));
  const found: Passage[] = [];
  const lastFound = new Map<TreeElement | undefined, Passage>();
  // Children come after their parents, so going backwards finishes each passage before it joins the one around it.
  for (const element of elements.toReversed()) {
    const passage = passages.get(element) as Passage;
    const parent = parentOf(element);
    const around = parent && passages.get(parent);
    const { length } = passage.words;
    if (length === 0) continue;
    // A wrapper round one passage is that passage again.
    const inner = lastFound.get(element);
    const own = inner?.words.length === length ? inner : passage;
    if (length <= mostWords && own === passage) found.push(passage);
    own.home = parent;
    lastFound.set(parent, own);
    if (!around || around.words.length > mostWords) continue;
    around.shape += passage.shape;
    around.words = [...around.words, ...passage.words];
  }
  return found;
}

/** A word that names another copy, and the word of its own copy that it should repeat. */
type Stray = [stray: Word, own: Word];

/** One stray among many copies is a slip. So is any whose right name is that of a field which nothing uses. */
function straysIn(copies: Passage[], leavesUnused: (stray: Stray) => boolean): Stray[] {
  const columns = (copies[0] as Passage).words.map((_, index) => copies.map(({ words }) => words[index] as Word));
  const distinct = columns.map((column) => new Set(column.map(({ text }) => text)));
  const keyIndex = distinct.findLastIndex(({ size }) => size === copies.length);
  const [key, keys] = [columns[keyIndex], distinct[keyIndex]];
  if (!key || !keys) return [];
  const departures = columns.map((column) =>
    column.flatMap((word, row) => (word.text === key[row]?.text ? [] : [[word, key[row]] as Stray])),
  );
  const following = departures.filter(({ length }) => length <= Math.max(1, copies.length / 10));
  const fixed = distinct.filter(({ size }) => size === 1);
  // Passages can have one shape by chance. Copies have little in them but what they share and their own name.
  if (following.length + fixed.length < 0.75 * columns.length) return [];
  const strays = (copies.length < fewestCopies ? [] : following)
    .filter((pairs) => pairs.every(([{ text }]) => keys.has(text)))
    .flat();
  // A row that differs in most of its words is another kind of row, or its key is the word that is wrong.
  const rows = groupBy(strays, ([, own]) => own);
  const lone = [...rows.values()].filter(({ length }) => length <= following.length / 2).flat();
  return [...lone, ...departures.flat().filter((stray) => keys.has(stray[0].text) && leavesUnused(stray))];
}

export default rule("copy-slip", "warning", "One of many copies that kept a name from another", {
  *read({ elements, html, names }) {
    const called = lazily(() => new Set(Array.from(html.matchAll(reference), ([, name = ""]) => name.toLowerCase())));
    function leavesUnused([stray, own]: Stray): boolean {
      const meant = stray.name.toLowerCase().replace(stray.text, own.text);
      const isEntered = names.scopes.some(({ fields }) => fields.get(meant)?.controls.some(({ editable }) => editable));
      return (
        isEntered &&
        !called().has(meant) &&
        !names.inCode(meant) &&
        called().has(stray.name.toLowerCase()) &&
        attributeOf(stray.element, "value") !== undefined
      );
    }
    const shapes = [...groupBy(passagesOf(elements), ({ shape }) => shape).values()];
    const neighbours = shapes.flatMap((copies) => [...groupBy(copies, ({ home }) => home).values()]);
    const groups = [...shapes, ...neighbours].filter(({ length }) => length > 1);
    const strays = groups.flatMap((copies) => straysIn(copies, leavesUnused));
    for (const [[stray, own] = []] of groupBy(strays, ([{ element }]) => element).values()) {
      if (!stray || !own) continue;
      const message = `${quoted(stray.name)} stands beside ${quoted(own.name)}, where every similar row uses its own name, so this one seems to use another row's value. Change ${quoted(stray.text)} to ${quoted(own.text)}.`;
      yield { at: spotOf(stray.element), cause: `${stray.text} ${own.text}`, message };
    }
  },
});
