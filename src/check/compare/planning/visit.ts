// One visit to a stop: it changes some of what the stop reads, plays it, and presses a button that reads what it changed.
import type { RowHandle } from "../../playing/steps.ts";
import type { Life } from "./life.ts";
import type { Stop } from "./stops.ts";

/** A blank breaks one roll and not the next, so it is tried on several. */
const readersOfBlank = 4;

/** The numbers that OLD holds in these places. */
function numbersIn({ pair }: Life, places: string[], row: RowHandle | undefined): number[] {
  const valueIn = (place: string) => pair.old.run.get(place.replace(/.*:/, ""), place.includes(":") ? row : undefined);
  return places.flatMap((place) => Number(valueIn(place)) || []);
}

/** The buttons that read what a stop changes, with a suspect first about every other time. */
function readersAfter({ campaign: { chance, stops } }: Life, stop: Stop): Stop[] {
  const all = [...new Set([...stop.writes].flatMap((place) => stops.readersOf(place)))];
  // Where the changes are known to lie elsewhere, a button is seldom pressed for a field's sake.
  const isFarOff = stops.focus.isNarrow && !stop.isSuspect && !chance.oneIn(4);
  const readers = all.filter(({ isSuspect }) => isSuspect || !isFarOff);
  return chance.shuffled(readers, ({ isSuspect }) => (isSuspect ? readers.length : 1));
}

export async function visit(life: Life, stop: Stop, isOdd: boolean): Promise<void> {
  const { chance, stops } = life.campaign;
  const row = await life.rowIn(stop.section);
  if (stop.visits++ === 0 && !isOdd) return void (await life.use(stop, row));

  const useBeside = async (other: Stop, value?: string) =>
    life.use(other, other.section === stop.section ? row : await life.rowIn(other.section), value);
  const reads = [...stop.reads].filter((place) => place !== stop.place && stops.writersOf(place).length > 0);
  const isAimed = stop.isSuspect && chance.oneIn(2);
  function aimed({ entries, place }: Stop): string | undefined {
    const others = reads.filter((other) => other !== place);
    return isAimed ? entries?.aimed(numbersIn(life, others, row)) : undefined;
  }

  const changes = chance.below(stop.isSuspect ? 7 : stop.kind === "field" ? 2 : 4) + Number(isAimed);
  for (const place of chance.shuffled(reads).slice(0, changes)) {
    const writers = stops.writersOf(place);
    const writer = chance.oneIn(2) ? writers[0] : chance.pick(writers);
    if (writer && writer !== stop) await useBeside(writer, aimed(writer));
  }

  const odd = (isOdd && stop.entries?.odd(stop.isSuspect ? 7 : 2)) || [];
  const passing = odd.length > 0 ? odd : (stop.entries?.passing(stop.isSuspect) ?? []);
  const aims = [aimed(stop), aimed(stop), aimed(stop)].filter((value) => value !== undefined);
  // What is entered in passing may spoil every total, so an ordinary entry comes last.
  for (const value of [...passing, ...aims, undefined]) {
    if (!(await life.use(stop, row, value, odd.includes(value as string)))) continue;
    for (const reader of readersAfter(life, stop).slice(0, value === "" ? readersOfBlank : 1)) await useBeside(reader);
  }
}
