import { groupBy } from "../common/group-by.ts";
import { counted, printable, type Report } from "../report/report.ts";
import { testHeader } from "../report/text.ts";
import type { Difference } from "./difference.ts";
import type { Comparison } from "./index.ts";

const mostTests = 10;

const indented = (text: string) => text.replace(/^/gm, "    ");

/** Differences that the same steps show, with a test of the first. */
function describe(group: Difference[], hasTest: boolean): string {
  const lines = group.map(({ id, message }) => `${id}\n  ${message}`).join("\n");
  return hasTest && group[0] ? `${lines}\n\n${indented(group[0].test)}` : lines;
}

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
  const groups = [...groupBy(differences, ({ steps, replay }) => (replay.length > 0 ? steps.join() : "")).values()];
  const blocks = groups.map((group, index) => describe(group, index < mostTests));
  if (differences.length > Math.min(groups.length, mostTests)) blocks.push("--json has a test for every one.");
  if (groups.length > 1 && differences.some(({ id }) => id.endsWith("/opening")))
    blocks.push("Others may follow from what differs on opening, so mend that first.");
  if (differences[0]) {
    blocks.push(
      `Each test above fails until NEW does as OLD does. Paste it below these lines:\n\n${indented(testHeader(paths, differences))}`,
      `If a difference is meant, run this again with --accept ${JSON.stringify(differences[0].id)}, or --accept all.`,
    );
  }
  return printable([...blocks, summary(comparison)].join("\n\n"));
}
