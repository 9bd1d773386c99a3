// A typed name, such as a playbook's, may pick an entry from one of the worker's tables.
import { groupBy } from "../../common/group-by.ts";
import type { Subject } from "../../sheet/subject.ts";
import type { Stop } from "./stops.ts";

const keyOfObject = /(?<![\w-])(?:([a-z][\w-]*)|["']([^"'\n]{1,40})["'])\s*:\s*\{/gi;
const [mostNames, mostIdleWrites] = [60, 3];

/** The keys that stand only once, as they are translated. Those with the most behind them come first. */
export function namesInTables({ script, words = {} }: Subject): string[] {
  const code = script();
  const keys = Array.from(code.matchAll(keyOfObject), (hit) => ({ name: hit[1] ?? hit[2] ?? "", at: hit.index }));
  const names = [...groupBy(keys, ({ name }) => name).values()].filter(({ length }) => length === 1).flat();
  const translations = new Map(Object.entries(words));
  return names
    .map(({ name, at }, index) => ({ name, size: (names[index + 1]?.at ?? code.length) - at }))
    .sort((a, b) => b.size - a.size)
    .slice(0, mostNames)
    .flatMap(({ name }) => [...new Set([name, translations.get(name) ?? name])]);
}

/** Whether the worker reads what is typed here, and has so far made next to nothing of it. */
export const waitsForName = ({ entries, place = "", reads, writes }: Stop): boolean =>
  entries?.takesWords === true && reads.has(place) && writes.size <= mostIdleWrites;
