// Forge makes an orb from a ratio, or from any of the ways in which the sheet itself writes one.
import { accept, refuse, type SheetBuilder, type Text, word } from "../../engine/index.ts";
import { forge, parseRatio } from "../../rules/crafting.ts";
import { ELEMENTS, type Game, type Points } from "../../rules/game.ts";
import { range } from "../../rules/numbers.ts";
import { MAX_POINTS, readOrb, writeRatio } from "../../rules/orbs.ts";
import { labelOf } from "../../rules/outcome.ts";
import { allOf, labelled } from "../phrases.ts";
import type { Orbs } from "./orbs.ts";
import { elementsIn, summaryOf, titleOf } from "./wording.ts";

/** A composite's name goes with any ratio. */
interface Named<Name> {
  name: Name;
  ratio?: Points;
}

/** Ids come first, since a GM's label may be another entry's id. */
function namesOf({ recipes }: Game): Named<Text>[] {
  const mixes = range(2 ** ELEMENTS.length - 1).map((n) => ELEMENTS.map((_, place) => ((n + 1) >> place) & 1));
  return [
    ...recipes.map(({ id, ratio }) => ({ name: id, ratio })),
    ...ELEMENTS.map((id) => ({ name: id, ratio: ELEMENTS.map((each) => Number(each === id)) })),
    ...recipes.map(({ id, ratio }) => ({ name: labelOf("recipe", id), ratio })),
    ...mixes.flatMap((ratio) => [allOf(elementsIn(ratio)), titleOf(readOrb(ratio))].map((name) => ({ name, ratio }))),
    { name: word("orb-composite") },
  ];
}

const plain = (text: string): string => text.trim().replace(/\s+/g, " ").toLowerCase();

type Order = { ratio: string; level: number | undefined } | { reason: Text };

/** Reads "Tempest (1:1:5:2), level 5", of which the name or the ratio is enough. */
function readOrder(typed: string, known: Named<string>[], levelWord: string): Order {
  const find = (name: string) => known.find((each) => plain(each.name) === name);
  const text = plain(typed);
  const [, before = "", last, number] = /^(.+?),? (\S+) (\d+)\.?$/.exec(text) ?? [];
  const [orb, level] = last === plain(levelWord) && !find(text) ? [before, Number(number)] : [text, undefined];

  const whole = find(orb)?.ratio;
  if (whole) return { ratio: writeRatio(whole), level };
  const [, name = "", ratio = ""] = /^(.+?)(?: \(?|\()(\d+(?:[ :,/]+\d+){3})\)?$/.exec(orb) ?? [];
  const named = find(name);
  if (!named) return { ratio: orb, level };
  const lowest = writeRatio(readOrb(parseRatio(ratio) ?? []).ratio);
  if (!named.ratio || writeRatio(named.ratio) === lowest) return { ratio, level };
  return { reason: word("forge-mismatch", { own: writeRatio(named.ratio), ratio }) };
}

export function declareForge(s: SheetBuilder, game: Game, orbs: Orbs): void {
  const text = s.text("forge_ratio", labelled("forge_ratio"));
  const level = s.whole("forge_level", { min: 1, max: MAX_POINTS, initial: "" });
  const known = namesOf(game);
  const reads = {
    text,
    level: level.valid,
    typedLevel: level.typed,
    names: known.map(({ name }) => s.said(name)),
    levelWord: s.said(word("ui-level")),
  };
  s.action("forge_orb", { reads, changes: { orbs: orbs.section.added({ points: orbs.points }) } }, (v) => {
    if (v.level === undefined) return refuse(level.rule);
    const said = known.map((each, index) => ({ ...each, name: v.names[index] ?? "" }));
    const order = readOrder(v.text, said, v.levelWord);
    if ("reason" in order) return refuse(order.reason);
    const { level: wanted = v.level } = order;
    if (wanted < 1 || wanted > MAX_POINTS) return refuse(level.rule);
    if (v.typedLevel.trim() && wanted !== v.level) return refuse(word("forge-levels", { wanted, level: v.level }));
    const outcome = forge(order.ratio, wanted);
    if (!outcome.ok) return refuse(outcome.reason);
    const orb = summaryOf(readOrb(outcome.value, game.recipes));
    return accept({ orbs: [{ points: outcome.value }] }, { notice: word("forged", { orb }), step: word("step-forge") });
  });
}
