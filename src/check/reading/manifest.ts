import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { quoted, suggestion } from "../text.ts";

export function* manifestFaults({ manifest, folder }: Subject): Generator<Fault> {
  if (!manifest) return;
  const { value, problem, lineOf } = manifest;
  const fault = (line: number | undefined, message: string): Fault => ({
    rule: "manifest",
    file: "manifest",
    line,
    message,
  });
  if (!value) {
    yield fault(problem?.line, `Roll20 refuses the sheet's manifest: ${problem?.cause}. Mend the JSON.`);
    return;
  }
  if (typeof value.legacy !== "boolean") {
    const cause = value.legacy === undefined ? 'has no "legacy"' : `gives "legacy" as ${JSON.stringify(value.legacy)}`;
    const fix = 'Write "legacy": false, or true if the CSS counts on the "sheet-" prefix being added';
    yield fault(
      lineOf("legacy"),
      `The manifest ${cause}, so Roll20 may sanitize the sheet the wrong way and mis-style it. ${fix}.`,
    );
  }
  for (const key of ["html", "css", "preview"]) {
    const name = value[key];
    if (typeof name !== "string" || name === "") {
      const message = `The manifest names no "${key}" file, so Roll20's repository refuses the sheet. Name one.`;
      // The sandbox loads a sheet without the other two.
      yield { ...fault(lineOf(key), message), harmless: key !== "html" };
    } else if (folder && !folder.includes(name.replace(/^\.\//, ""))) {
      const message = `The manifest's "${key}" is ${quoted(name)}, but there is no such file, so Roll20's repository refuses the sheet. Mend the name, minding its case, or add the file.`;
      yield fault(lineOf(key), message + suggestion(name, folder));
    }
  }
}
