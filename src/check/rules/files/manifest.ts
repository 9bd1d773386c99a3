import { didYouMean } from "../../../harness/nearest.ts";
import type { Flaw, Spot } from "../../common/finding.ts";
import { quoted } from "../../common/text.ts";
import type { Subject } from "../../sheet/subject.ts";

/** A default setting reaches a character as an attribute, which something on the sheet must use. */
function* unusedSettings(settings: unknown, { names, html }: Subject): Generator<[name: string, message: string]> {
  for (const setting of Array.isArray(settings) ? settings : []) {
    const name: unknown = Object(setting).attribute;
    if (
      typeof name !== "string" ||
      names.declares(name.toLowerCase()) ||
      names.inCode(name) ||
      html.includes(`@{${name}}`)
    )
      continue;
    yield [
      name,
      `The default setting ${quoted(name)} names no attribute of the sheet, so it has no effect. Mend the name.${names.hints().advice(name)}`,
    ];
  }
}

export function* manifestFlaws(subject: Subject): Generator<Flaw> {
  const { manifest, folder } = subject;
  if (!manifest) return;
  const { value, problem, spotOf } = manifest;
  const flaw = (at: Spot | undefined, message: string): Flaw => ({
    rule: "manifest",
    file: "manifest",
    at,
    message,
  });
  if (!value) {
    yield flaw(problem, `Roll20 refuses the sheet's manifest: ${problem?.cause}. Mend the JSON.`);
    return;
  }
  if (typeof value.legacy !== "boolean") {
    const cause = value.legacy === undefined ? 'has no "legacy"' : `gives "legacy" as ${JSON.stringify(value.legacy)}`;
    const fix = 'Write "legacy": false, or true if the CSS counts on the "sheet-" prefix being added';
    yield flaw(
      spotOf("legacy"),
      `The manifest ${cause}, so Roll20 may sanitize the sheet the wrong way and mis-style it. ${fix}.`,
    );
  }
  for (const [name, message] of unusedSettings(value.useroptions, subject))
    yield { ...flaw(spotOf(name), message), harmless: true };
  for (const key of ["html", "css", "preview"]) {
    const name = value[key];
    if (typeof name !== "string" || name === "") {
      const message = `The manifest names no "${key}" file, so Roll20's repository refuses the sheet. Name one.`;
      // The sandbox loads a sheet without the other two.
      yield { ...flaw(spotOf(key), message), harmless: key !== "html" };
    } else if (folder && !folder.includes(name.replace(/^\.\//, ""))) {
      const message = `The manifest's "${key}" is ${quoted(name)}, but there is no such file, so Roll20's repository refuses the sheet. Mend the name, minding its case, or add the file.`;
      yield flaw(spotOf(key), message + didYouMean(name, folder, { mostEdits: 2 }));
    }
  }
}
