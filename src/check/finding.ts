export type Severity = "error" | "warning";

/** Each rule's severity. A harmless case of an error is reported as a warning. */
export const severities = {
  "worker-load": "error",
  "event-name": "error",
  "dead-action": "warning",
  "field-name": "error",
  "input-type": "warning",
  "default-conflict": "warning",
  "unknown-attribute": "warning",
  "checkbox-value": "error",
  "section-name": "error",
  "section-duplicate": "warning",
  "row-action-name": "error",
  "roll-name": "warning",
  "roll-template": "error",
  "css-rejected": "error",
  "chat-css": "warning",
  "html-stripped": "warning",
  manifest: "error",
  translation: "error",
  "play-exception": "error",
  "play-bad-value": "error",
  "play-stale": "warning",
  "play-open-grows": "error",
  "play-lost-update": "warning",
  "play-no-character": "error",
  "play-runaway": "error",
  "play-chatty": "warning",
  "play-roll": "warning",
} as const satisfies Record<string, Severity>;

export type Rule = keyof typeof severities;

export interface Finding {
  rule: Rule;
  severity: Severity;
  file: string;
  line: number | null;
  /** Quotes the offending text, then says what the player will see and how to mend it. */
  message: string;
  /** The other lines of the file that have the same fault. */
  repeats?: number[];
  /** For a `play-` rule, the harness calls that bring the fault about. */
  steps?: string[];
  /** Those steps as a test that fails until the fault is mended. */
  test?: string;
}

/** What findings call the sheet's files. */
export type FileNames = Record<"html" | "css" | "translation" | "manifest", string>;

/** A finding as a rule reports it. */
export interface Fault extends Pick<Finding, "rule" | "message" | "steps" | "test"> {
  /** The HTML, if not given. */
  file?: keyof FileNames;
  line: number | undefined;
  harmless?: boolean;
}

/** Faults that read the same become one finding. Errors come first, and then the order is that of the rules. */
export function groupFaults(faults: Fault[], files: FileNames): Finding[] {
  const groups = new Map<string, Finding>();
  for (const fault of faults) {
    const { rule, file = "html", line = null, message, harmless, ...reproduction } = fault;
    const severity = harmless ? "warning" : severities[rule];
    const key = [rule, severity, file, message].join("\n");
    const first = groups.get(key);
    if (!first) groups.set(key, { rule, severity, file: files[file], line, message, ...reproduction });
    else if (line !== null && line !== first.line) {
      first.repeats ??= [];
      first.repeats.push(line);
    }
  }
  for (const finding of groups.values()) {
    if (finding.repeats) finding.repeats = [...new Set(finding.repeats)].sort((a, b) => a - b);
  }
  const order = Object.keys(severities);
  const rank = ({ rule, severity }: Finding) => order.indexOf(rule) + (severity === "error" ? 0 : order.length);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || (a.line ?? 0) - (b.line ?? 0));
}
