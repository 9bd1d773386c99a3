// Finds the entries of game.json whose attributes or buttons would share a name with something else.
import type { Game } from "../../src/rules/game.ts";
import { createButtons } from "../../src/workers/actions/index.ts";
import { createTable } from "../../src/workers/table.ts";
import type { Path } from "../json-file.ts";
import { rollsOf } from "../sheet/rolls.ts";
import type { Mistake } from "./shape.ts";

/** Names that Roll20 resolves by itself, and the key that numbers an export's format. */
const RESERVED = ["character_id", "character_avatar", "token_name", "token_id", "selected", "target", "format"];

/** A row's field also raises the change event of its bare name, and chat calls a roll and an action alike. */
function clashesIn(game: Game): string[] {
  const table = createTable(game);
  const inRows = table.sections.flatMap(({ fields }) => fields.map(({ name }) => name));
  const attributes = [...new Set([...RESERVED, ...inRows]), ...table.fields.map(({ name }) => name)];
  const buttons = [...createButtons({ game, table, say: String, migrations: [] }), ...rollsOf(game)];
  const names = [
    ...attributes.map((name) => `attribute "${name}"`),
    ...buttons.filter(({ section }) => !section).map(({ name }) => `button "${name}"`),
  ];
  return names.filter((name, index) => names.indexOf(name) < index);
}

const LISTS = ["achievements", "questions", "stats", "skills", "tracks"] as const;

/** `isNew` says whether an entry is the GM's own, which is the one to blame if it clashes with one of ours. */
export function findClashes(game: Game, isNew: (path: Path) => boolean): Mistake[] {
  const idOf = (entry: string | { id: string }) => (typeof entry === "string" ? entry : entry.id);
  const entries = LISTS.flatMap((list) => game[list].map((entry) => [list, idOf(entry)] as const)).reverse();
  entries.sort((a, b) => Number(isNew([...b])) - Number(isNew([...a])));

  const mistakes: Mistake[] = [];
  let rest = game;
  let clashes = clashesIn(game);
  // An entry is at fault if the game has fewer clashes without it.
  for (const [list, id] of entries) {
    if (clashes.length === 0) break;
    const without = { ...rest, [list]: rest[list].filter((entry) => idOf(entry) !== id) };
    const left = clashesIn(without);
    if (left.length === clashes.length) continue;
    const name = clashes.find((each) => !left.includes(each)) ?? clashes[0];
    const remedy = list === "tracks" ? 'Change its key, "prefix" or "grant".' : 'Change its key; its "label" can stay.';
    mistakes.push({ path: [list, id], cause: `It makes the ${name}, a name that is already taken. ${remedy}` });
    rest = without;
    clashes = left;
  }
  return mistakes;
}
