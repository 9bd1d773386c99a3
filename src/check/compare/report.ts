import { counted, printable, type Report } from "../report/report.ts";
import { testHeader } from "../report/text.ts";
import type { Comparison } from "./index.ts";

const mostTests = 10;

const indented = (text: string) => text.replace(/^/gm, "    ");

function summary({ differences, accepted, play }: Comparison): string {
  const { complete, controls, played, values, steps, characters } = play;
  const found = differences.length > 0 ? counted(differences.length, "difference") : "No differences";
  return [
    `${found}${accepted.length > 0 ? `, besides ${accepted.length} accepted` : ""}.`,
    `Played ${played} of ${counted(controls, "control")} in ${counted(steps, "step")} on ${counted(characters, "character")},`,
    `and compared ${counted(values, "field")} and every card.`,
    ...(complete
      ? []
      : [
          `Play stopped early: ${differences.length > 0 ? "mend or accept these, and run it again" : "--effort 2 plays twice as long"}.`,
        ]),
  ].join(" ");
}

/** A comparison for a person to read. `paths` are where a test finds NEW. */
export function comparisonAsText(comparison: Comparison, paths: Report["paths"]): string {
  const { differences } = comparison;
  const blocks = differences.map(
    ({ id, message, test }, index) => `${id}\n  ${message}${index < mostTests ? `\n\n${indented(test)}` : ""}`,
  );
  if (differences.length > mostTests)
    blocks.push(`--json has a test for each of the last ${differences.length - mostTests} too.`);
  if (differences[0]) {
    blocks.push(
      `Each test above passes on OLD and fails on NEW. Paste it below these lines:\n\n${indented(testHeader(paths, differences))}`,
      `If a difference is meant, run this again with --accept ${JSON.stringify(differences[0].id)}, or --accept all.`,
    );
  }
  return printable([...blocks, summary(comparison)].join("\n\n"));
}
