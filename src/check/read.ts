// What a build runs after every change. Importing it loads neither the linter nor the code that plays.
import { type Finding, groupFlaws } from "./common/finding.ts";
import { type CheckOptions, checkOptions } from "./options.ts";
import { readingFlaws } from "./reading/index.ts";
import { readSubject } from "./sheet/subject.ts";

export type { Finding } from "./common/finding.ts";

/** The findings of the quick reading rules alone. */
export async function readSheet(options: CheckOptions): Promise<Finding[]> {
  checkOptions(options);
  const subject = await readSubject(options);
  return groupFlaws(readingFlaws(subject), subject.files, options.ignore);
}
