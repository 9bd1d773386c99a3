import type { HostOptions } from "../../harness/api.ts";
import type { Subject } from "../sheet/subject.ts";
import { type Step, stepsAsCode } from "./steps.ts";

/** What a test says, and what it opens its sheet with. */
export interface Claim extends Pick<HostOptions, "attrs" | "quirks" | "timerWait" | "standInTables"> {
  title: string;
  assertion: string;
}

/** A line of a test that is no step: it notes a value, or empties a list, just before the step at `index`. */
export interface Aside {
  index: number;
  code: string;
}

/** The harness calls that bring something about, and a test made of them. */
export function printTest(
  { words, settings }: Subject,
  seed: number,
  { title, assertion, attrs, quirks, timerWait, standInTables }: Claim,
  steps: Step[],
  aside?: Aside,
) {
  const files = ["html", words && "translation", settings && "manifest"].filter(Boolean);
  const options = Object.entries({ seed, attrs, quirks, timerWait, standInTables, strict: false }).flatMap(
    ([name, value]) => (value === undefined ? [] : `${name}: ${JSON.stringify(value)}`),
  );
  const opening = `const sheet = await openSheet({ ${[...files, ...options].join(", ")} });`;
  const code = stepsAsCode(steps);
  const body = [
    opening,
    ...(aside ? code.toSpliced(aside.index, 0, [aside.code]) : code).flat(),
    ...assertion.split("\n"),
  ];
  const test = [`test(${JSON.stringify(title)}, async () => {`, ...body.map((text) => `  ${text}`), "});"].join("\n");
  return { steps: [opening, ...code.flat()], test };
}
