import type { Finding } from "./finding.ts";

type Known = Pick<Finding, "rule" | "message" | "repeats">;

/** The findings of an earlier `check --json`, or undefined if the text is not that. */
export function readBaseline(text: string): Known[] | undefined {
  try {
    const { findings } = JSON.parse(text);
    return findings.every(({ rule, message }: Known) => typeof rule === "string" && typeof message === "string")
      ? findings
      : undefined;
  } catch {
    return undefined;
  }
}

/** Lines move and folders are renamed, so a finding is known by its rule and message. One that has spread is new. */
export function newFindings(findings: Finding[], baseline: Known[]): Finding[] {
  const keyOf = ({ rule, message }: Known) => `${rule} ${message.replace(/ Did you mean .*| \d+ setAttrs/, "")}`;
  const countOf = ({ repeats }: Known) => 1 + (repeats?.length ?? 0);
  const allowed = new Map<string, number>();
  for (const known of baseline) allowed.set(keyOf(known), (allowed.get(keyOf(known)) ?? 0) + countOf(known));
  return findings.filter((finding) => {
    const left = (allowed.get(keyOf(finding)) ?? 0) - countOf(finding);
    allowed.set(keyOf(finding), left);
    return left < 0;
  });
}
