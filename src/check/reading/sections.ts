import type { Fault } from "../finding.ts";
import type { Subject } from "../subject.ts";
import { quoted } from "../text.ts";

export function* sectionFaults({ markup }: Subject): Generator<Fault> {
  const seen = new Set<string>();
  for (const { name, line } of markup.fieldsets) {
    const key = name.toLowerCase();
    const shown = quoted(`repeating_${name}`);
    if (name.includes("_")) {
      const message = `The section ${shown} has an underscore in its name, so its rows are not saved and vanish. Call it ${quoted(`repeating_${name.replaceAll("_", "")}`)}.`;
      yield { rule: "section-name", line, message, harmless: markup.sections.get(key)?.fields.size === 0 };
    }
    if (seen.has(key)) {
      const message = `The section ${shown} is declared again, so both lists show the same rows. Unless that is meant, rename one.`;
      yield { rule: "section-duplicate", line, message };
    }
    seen.add(key);
  }
}
