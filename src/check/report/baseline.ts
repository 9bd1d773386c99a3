import { type Finding, findingAt, type Occurrence } from "../common/finding.ts";

/** A saved finding. The first release wrote no `others`, and gave every repeat the same message. */
type Known = Pick<Finding, "rule" | "message" | "repeats" | "others">;

const isKnown = ({ rule, message, others = [] }: Known): boolean =>
  typeof rule === "string" && [{ message }, ...others].every((place) => typeof place.message === "string");

/** The findings of an earlier `check --json`, or undefined if the text is not that. */
export function readBaseline(text: string): Known[] | undefined {
  try {
    const { findings } = JSON.parse(text);
    return findings.every(isKnown) ? findings : undefined;
  } catch {
    return undefined;
  }
}

/** What only shows how a fault was come upon: the step before it, a count of calls, the text that was worked out. */
const circumstances =
  /(?<=is out of date|holds) after .*|(?<=one edit behind) .*|^One .* \d+ setAttrs|(?<=Cannot roll) ".*"(?=: )|, but found .*|(?<=is malformed) at .*/gs;

/** Lines move and advice is reworded, so a place is known by its rule and by its message up to the consequence. */
function keyOf(rule: string, message: string): string {
  const [complaint] = /^(?:"(?:[^"\\]|\\.)*"|(?!, (?:so|and|though) | Did you mean ).)*/s.exec(message) ?? [];
  return `${rule} ${complaint?.replace(circumstances, "")}`;
}

function keysOf({ rule, message, repeats, others }: Known): string[] {
  const rest = others ?? Array.from(repeats ?? [], () => ({ message }));
  return [{ message }, ...rest].map((place) => keyOf(rule, place.message));
}

/** What the baseline does not hold. A fault that has spread is new in all its places, since lines cannot tell which. */
export function newFindings(findings: Finding[], baseline: Known[]): Finding[] {
  const allowed = new Map<string, number>();
  const count = (key: string, change: number) => allowed.set(key, (allowed.get(key) ?? 0) + change);
  for (const key of baseline.flatMap(keysOf)) count(key, 1);
  return findings.flatMap((finding) => {
    const keys = keysOf(finding);
    for (const key of keys) count(key, -1);
    // Older baselines list every repeat of a played fault under the message of the first.
    if (finding.steps && [...new Set(keys)].reduce((spare, key) => spare + (allowed.get(key) ?? 0), 0) >= 0) return [];
    const { rule, file, line, column, message, others = [] } = finding;
    const isNew = (place: Occurrence) => (allowed.get(keyOf(rule, place.message)) ?? 0) < 0;
    const [first, ...rest] = [{ file, line, column, message }, ...others].filter(isNew);
    return first ? [findingAt([first, ...rest], finding)] : [];
  });
}
