export type Severity = "error" | "warning";

/** Where a finding shows, and what is wrong there. Lines and columns count from 1. */
export interface Occurrence {
  file: string;
  line: number | null;
  column: number | null;
  /** Quotes the offending text, then says what the player will see and how to mend it. */
  message: string;
}

export interface Finding extends Occurrence {
  rule: string;
  severity: Severity;
  /** The other lines of the file that have the same cause. */
  repeats?: number[];
  /** Every other place that has the same cause, in full. */
  others?: Occurrence[];
  /** For a `play-` rule, the harness calls that bring the fault about. */
  steps?: string[];
  /** Those steps as a test that fails until the fault is mended. */
  test?: string;
}

/** What findings call the sheet's files. */
export type FileNames = Record<"html" | "css" | "translation" | "manifest", string>;

/** A place in a file, as far as it is known. */
export interface Spot {
  line?: number | undefined;
  column?: number | undefined;
}

/** What a rule reports. */
export interface Fault extends Pick<Finding, "message" | "steps" | "test"> {
  /** The HTML, if not given. */
  file?: keyof FileNames | { path: string };
  at: Spot | undefined;
  /** Faults of one rule that have one cause are one finding. Default: the message. */
  cause?: string | undefined;
  harmless?: boolean | undefined;
}

/** A fault, with the id of the rule that found it. */
export type Flaw = Fault & { rule: string };

/** A finding at the first of these places, with the rest as its repeats. */
export function findingAt([first, ...others]: [Occurrence, ...Occurrence[]], of: Omit<Finding, keyof Occurrence>) {
  const { rule, severity, steps, test } = of;
  const lines = others.flatMap(({ file, line }) => (file === first.file && line && line !== first.line ? [line] : []));
  const finding: Finding = { rule, severity, ...first };
  if (lines.length > 0) finding.repeats = [...new Set(lines)].sort((a, b) => a - b);
  if (others.length > 0) finding.others = others;
  return steps && test ? { ...finding, steps, test } : finding;
}

/** One finding for each cause, under these rules only. Errors come first, and then the order is that of the rules. */
export function groupFlaws(flaws: Flaw[], files: FileNames, rules: { id: string; severity: Severity }[]): Finding[] {
  const severities = new Map(rules.map(({ id, severity }) => [id, severity]));
  const groups = new Map<string, { of: Omit<Finding, keyof Occurrence>; places: Map<string, Occurrence> }>();
  for (const flaw of flaws.filter(({ rule }) => severities.has(rule))) {
    const { rule, file = "html", at, message, cause = message, harmless } = flaw;
    const severity = harmless ? "warning" : (severities.get(rule) as Severity);
    const key = [rule, severity, typeof file === "string" && file, cause].join("\n");
    const group = groups.get(key) ?? { of: { ...flaw, severity }, places: new Map() };
    groups.set(key, group);
    const { line = null, column = line && 1 } = at ?? {};
    const path = typeof file === "string" ? files[file] : file.path;
    const place = `${line} ${message}`;
    if (!group.places.has(place)) group.places.set(place, { file: path, line, column, message });
  }
  const order = [...severities.keys()];
  const rank = ({ rule, severity }: Finding) => order.indexOf(rule) + (severity === "error" ? 0 : order.length);
  return Array.from(groups.values(), ({ of, places }) => findingAt([...places.values()] as [Occurrence], of)).sort(
    (a, b) => rank(a) - rank(b) || (a.line ?? 0) - (b.line ?? 0),
  );
}
