// Plays two versions of a sheet alike, and finds what a player would see differently.
import { readSubject, type SheetTexts } from "../sheet/subject.ts";
import { type Accepted, type Difference, readAccepted } from "./difference.ts";
import { Judge } from "./judge.ts";
import { Counterparts } from "./paired/counterparts.ts";
import { Player } from "./planning/player.ts";

export interface CompareOptions {
  /** Default 1. */
  seed?: number | undefined;
  /** Whether to compare hidden attributes too, which players' macros may use. */
  hidden?: boolean | undefined;
  /** Whether to type text that is no number into numbers' fields. */
  textInNumbers?: boolean | undefined;
  /** How many times the usual work to spend. Default 1. */
  effort?: number | undefined;
  /** The differences that are meant: `accepted.json` or an earlier comparison, as text or parsed. */
  accepted?: string | object | undefined;
  /** `share` runs from 0 to 1. */
  onProgress?: ((progress: { share: number; differences: number }) => void) | undefined;
}

export interface Comparison {
  differences: Difference[];
  /** The accepted differences that still show as they did. */
  accepted: Accepted[];
  play: {
    /** Whether every control that could be reached was played, and every difference that showed was reported. */
    complete: boolean;
    /** OLD's fields, buttons, sections and drops that both sheets have, and how many of them were played. */
    controls: number;
    played: number;
    /** How many fields' values were compared after every step. */
    values: number;
    steps: number;
    characters: number;
  };
}

function textsOf(sheet: SheetTexts | string, which: string): SheetTexts {
  const texts = typeof sheet === "string" ? { html: sheet } : sheet;
  if (typeof texts?.html !== "string" || !texts.html.includes("<"))
    throw new TypeError(`compareSheets needs the text of the ${which} sheet, alone or as in { html, css }.`);
  if (typeof (texts.css ?? "") !== "string")
    throw new TypeError(`The ${which} sheet's css must be the text of its stylesheet.`);
  return texts;
}

function acceptedIn({ accepted }: CompareOptions): Accepted[] {
  try {
    return accepted === undefined ? [] : readAccepted(accepted);
  } catch (error) {
    throw new TypeError(`accepted is no list of accepted differences: ${(error as Error).message}.`);
  }
}

/** Finds what players would see differently on `next` than on `old`. Each is a built sheet's HTML, or its files. */
export async function compareSheets(
  old: SheetTexts | string,
  next: SheetTexts | string,
  options: CompareOptions = {},
): Promise<Comparison> {
  const { seed = 1, hidden = false, textInNumbers = false, effort = 1, onProgress } = options;
  if (!Number.isSafeInteger(seed)) throw new TypeError(`seed must be a whole number, but it is ${seed}.`);
  if (!(Number.isFinite(effort) && effort > 0))
    throw new TypeError(`effort must be a number above 0, but it is ${effort}.`);
  const [before, after, meant] = [textsOf(old, "old"), textsOf(next, "new"), acceptedIn(options)];
  const counterparts = new Counterparts(await readSubject(before), await readSubject(after), hidden);
  const judge = new Judge(counterparts, seed, textInNumbers);
  await judge.begin(meant);

  let share = 0;
  const player = new Player({
    counterparts,
    judge,
    effort,
    textInNumbers,
    seed,
    onProgress(estimate) {
      share = Math.max(share, Math.min(estimate, 0.99));
      onProgress?.({ share, differences: judge.differences.length });
    },
  });
  await player.play();
  onProgress?.({ share: 1, differences: judge.differences.length });

  const { stops, tally } = player.campaign;
  const { all } = stops;
  const play = {
    complete: judge.hasRoom && all.every(({ visits }) => visits > 0),
    controls: all.length,
    played: all.filter(({ isPlayed }) => isPlayed).length,
    values: counterparts.watched.size,
    steps: tally.steps,
    characters: tally.characters,
  };
  // A cause takes fewer steps than its effects.
  const differences = judge.differences.toSorted((a, b) => a.replay.length - b.replay.length);
  return { differences, accepted: judge.accepted, play };
}
