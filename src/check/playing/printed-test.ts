import type { Subject } from "../sheet/subject.ts";
import { type Step, stepsAsCode } from "./steps.ts";
import type { Symptom } from "./symptoms.ts";

/** A line of a test that is no step: it notes a value, or empties a list, just before the step at `index`. */
export interface Aside {
  index: number;
  code: string;
}

/** The harness calls that bring a symptom about, and a test made of them. */
export function printTest(
  { words, settings }: Subject,
  seed: number,
  { title, assertion, quirks }: Symptom,
  steps: Step[],
  aside?: Aside,
) {
  const files = ["html", words && "translation", settings && "manifest"];
  const options = [...files, `seed: ${seed}`, quirks && `quirks: ${JSON.stringify(quirks)}`, "strict: false"];
  const opening = `const sheet = await openSheet({ ${options.filter(Boolean).join(", ")} });`;
  const code = stepsAsCode(steps);
  const body = [opening, ...(aside ? code.toSpliced(aside.index, 0, aside.code) : code), assertion];
  const test = [`test(${JSON.stringify(title)}, async () => {`, ...body.map((text) => `  ${text}`), "});"].join("\n");
  return { steps: [opening, ...code], test };
}
