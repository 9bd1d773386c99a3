// A worker that is handed a page's whole data picks its own keys, so those are read from its code.
import type { Step } from "../../playing/steps.ts";
import type { Subject } from "../../sheet/subject.ts";
import type { Chance } from "./chance.ts";

const mostKeys = 40;
/** `data.Weight`, `{ Weight: w } = data`, `data["Item Type"]` and `data["data-Charges"]`. */
const keyOfData =
  /\b[a-z][\w$]*\.([A-Z][a-z]+)\b(?!\()|\{\s*([A-Z][a-z]+)\s*[:,}]|\w\[["']((?:[A-Z]|data-)[\w -]*)["']\]/g;
const values = ["1", "2", "3", "7", "12", "0"];

/** Returns what gives a drop's page those keys, with other values each time. */
export function pageFiller({ markup }: Subject, chance: Chance): (step: Step) => Step {
  const takesData = markup.controls.some(({ attributes }) => attributes.accept === "data");
  const hits = takesData ? markup.scripts.flatMap(({ source }) => [...source.matchAll(keyOfData)]) : [];
  const keys = [...new Set(hits.map((hit) => hit.slice(1).join("")))];
  return (step) => {
    if (step.verb !== "drop") return step;
    const more = chance
      .shuffled(keys)
      .slice(0, mostKeys)
      .map((key) => [key, chance.pick(values)]);
    const data = { ...Object.fromEntries(more), ...step.page.data };
    return { ...step, page: { ...step.page, name: chance.oneIn(2) ? step.page.name : "Rope", data } };
  };
}
