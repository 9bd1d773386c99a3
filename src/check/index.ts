import { type Finding, groupFaults } from "./finding.ts";
import { type CheckOptions, checkOptions } from "./options.ts";
import { playingFaults } from "./playing/index.ts";
import { readingFaults } from "./reading/index.ts";
import { readSubject } from "./subject.ts";

export type { Finding } from "./finding.ts";
export type { CheckOptions } from "./options.ts";

/** Finds what will break in Roll20, by reading a built sheet and by playing it in the harness. */
export async function checkSheet(options: CheckOptions): Promise<Finding[]> {
  checkOptions(options);
  const subject = await readSubject(options);
  const read = readingFaults(subject);
  const played = options.play === false ? [] : await playingFaults(subject, read, options);
  const wanted = [...read, ...played].filter(({ rule }) => !options.ignore?.includes(rule));
  return groupFaults(wanted, subject.files);
}
