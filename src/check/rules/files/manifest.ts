import { didYouMean } from "../../../harness/nearest.ts";
import { settingChoices } from "../../../roll20/manifest.ts";
import type { Fault, Spot } from "../../common/finding.ts";
import { quoted } from "../../common/text.ts";
import { valuesOf } from "../../sheet/roll-text.ts";
import type { Subject } from "../../sheet/subject.ts";
import { isChoice } from "../../sheet/visibility.ts";
import { rule } from "../rule.ts";

const squeezed = (text: string) => text.replace(/&#?\w+;|\W/g, "");

/** A default setting reaches a character as an attribute, which something on the sheet must use and can show. */
function* idleSettings({ manifest, names, html }: Subject): Generator<[name: string, message: string]> {
  for (const { attribute: name, values } of settingChoices(manifest?.value)) {
    const setting = `The default setting ${quoted(name)}`;
    const field = names.referredTo(name, undefined);
    const offered = field?.controls.every(isChoice) ? ["", "0", ...valuesOf(field)].map(squeezed) : undefined;
    const stray = offered && values.find((value) => !offered.includes(squeezed(value)));
    if (stray)
      yield [name, `${setting} stores ${quoted(stray)}, so its field shows no choice. Use one of the field's values.`];
    if (names.declares(name.toLowerCase()) || names.inCode(name) || html.includes(`@{${name}}`)) continue;
    yield [
      name,
      `${setting} names no attribute of the sheet, so it has no effect. Mend the name.${names.hints().advice(name)}`,
    ];
  }
}

export default rule("manifest", "error", "A sheet.json that is broken or names what is not there", {
  *read(subject) {
    const { manifest, folder } = subject;
    if (!manifest) return;
    const { value, problem, spotOf } = manifest;
    const fault = (at: Spot | undefined, message: string): Fault => ({ file: "manifest", at, message });
    if (!value) {
      yield fault(problem, `Roll20 refuses the sheet's manifest: ${problem?.cause}. Mend the JSON.`);
      return;
    }
    if (typeof value.legacy !== "boolean") {
      const cause =
        value.legacy === undefined ? 'has no "legacy"' : `gives "legacy" as ${JSON.stringify(value.legacy)}`;
      const fix = 'Write "legacy": false, or true if the CSS counts on the "sheet-" prefix being added';
      yield fault(
        spotOf("legacy"),
        `The manifest ${cause}, so Roll20 may sanitize the sheet the wrong way and mis-style it. ${fix}.`,
      );
    }
    for (const [name, message] of idleSettings(subject)) yield { ...fault(spotOf(name), message), harmless: true };
    for (const key of ["html", "css", "preview"]) {
      const name = value[key];
      if (typeof name !== "string" || name === "") {
        const message = `The manifest names no "${key}" file, so Roll20's repository refuses the sheet. Name one.`;
        // The sandbox loads a sheet without the other two.
        yield { ...fault(spotOf(key), message), harmless: key !== "html" };
      } else if (folder && !folder.includes(name.replace(/^\.\//, ""))) {
        const message = `The manifest's "${key}" is ${quoted(name)}, but there is no such file, so Roll20's repository refuses the sheet. Mend the name, minding its case, or add the file.`;
        yield fault(spotOf(key), message + didYouMean(name, folder, { mostEdits: 2 }));
      }
    }
  },
});
