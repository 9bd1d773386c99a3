// Made-up compendium pages.
import type { CompendiumPage } from "../../harness/api.ts";
import { droppedValues } from "../../harness/compendium/drop.ts";
import type { DropTarget } from "../../roll20/markup/index.ts";
import type { Subject } from "../sheet/subject.ts";
import type { Step } from "./steps.ts";

const mostCategories = 8;
const pageKeys = /^(?:Name|Content|data|uniqueName|dropSubhead|Category)$/;

/** The categories that the worker tells apart, by the words that it compares a category with. */
function categoriesIn({ script }: Subject): string[] {
  const compared = script().matchAll(/category["'\])\w.(]*\s*[!=]==?\s*["']([\w ]+)["']/gi);
  const categories = new Set(Array.from(compared, ([, category = ""]) => category));
  return categories.size > 0 ? [...categories].slice(0, mostCategories) : ["Items"];
}

/** A page with something in every field that the target accepts. */
function pageFor({ controls }: DropTarget, category: string): CompendiumPage {
  const data: Record<string, string> = { Category: category };
  for (const { attributes, type, value, options } of controls) {
    const key = attributes.accept ?? "";
    if (!pageKeys.test(key))
      data[key] = options.at(-1) ?? (type === "checkbox" || type === "radio" ? value : undefined) ?? "3";
  }
  return { name: "Sword", content: "Sword", data };
}

/** The steps that drop a page of each category on each drop target. Those in a section still need their row. */
export function dropsOn(subject: Subject): { section: string | undefined; steps: Step[] }[] {
  const targets = subject.markup.dropTargets.filter(({ section, controls }) => controls[0] && !section?.includes("_"));
  const categories = targets.length > 0 ? categoriesIn(subject) : [];
  return targets.flatMap((target) => {
    const { section, classes, controls } = target;
    const rivals = targets.filter((other) => other.section === section);
    const own = classes.find((name) => rivals.find((rival) => rival.classes.includes(name)) === target);
    return categories.map((category) => {
      const page = pageFor(target, category);
      // The harness picks a target by its class. One that has none of its own has its fields filled one by one.
      const steps: Step[] = own
        ? [{ verb: "drop", page, target: rivals[0] === target ? undefined : own, at: controls[0] }]
        : Array.from(droppedValues(page, target), ([name, value]) => ({ verb: "store", name, value }));
      return { section, steps };
    });
  });
}
