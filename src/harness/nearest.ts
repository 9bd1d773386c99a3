// The project's one "did you mean".
import { distance } from "fastest-levenshtein";

const longestName = 200;
const longestList = 12;

/** How many letters may be wrong in a name that is still recognisable. */
const slipsIn = (name: string): number => Math.max(2, Math.floor(name.length / 3));

/** The known name that takes the fewest edits to reach, ignoring case, if `mostEdits` are enough. */
export function nearest(name: string, known: Iterable<string>, mostEdits = slipsIn(name)): string | undefined {
  const sought = name.slice(0, longestName).toLowerCase();
  let best: string | undefined;
  let allowed = mostEdits;
  for (const candidate of known) {
    // Two names differ by at least their lengths, which rules most of a long list out unmeasured.
    if (Math.abs(candidate.length - sought.length) > allowed) continue;
    const edits = distance(sought, candidate.toLowerCase());
    if (edits > allowed) continue;
    best = candidate;
    allowed = edits - 1;
  }
  return best;
}

interface Wording {
  mostEdits?: number;
  /** Whether to offer something even when no name is near: all of a short list, or the nearest of a long one. */
  always?: boolean;
}

/** A sentence to put after a complaint about `name`, with a space in front; or nothing, if there is none to offer. */
export function didYouMean(name: string, known: Iterable<string>, { mostEdits, always }: Wording = {}): string {
  const names = always ? [...known] : [];
  const reach = names.length > longestList ? Number.POSITIVE_INFINITY : mostEdits;
  const best = nearest(name, always ? names : known, reach);
  if (best !== undefined) return ` Did you mean "${best}"?`;
  if (!always) return "";
  return names.length > 0 ? ` Choose from: ${names.join(", ")}.` : " There are none to choose from.";
}

/** An error that says what was sought, and what might have been meant. */
export const unknownName = (complaint: string, name: string, known: Iterable<string>, advice = ""): Error =>
  new Error(`${complaint} "${name}".${didYouMean(name, known, { always: true })}${advice}`);
