import type { CompendiumPage } from "../../harness/api.ts";
import { droppedValues } from "../../harness/compendium/drop.ts";
import type { DropTarget } from "../../roll20/markup/index.ts";
import { quoted } from "../common/text.ts";
import type { Subject } from "../sheet/subject.ts";
import { checkOrder } from "./order.ts";
import type { Run } from "./run.ts";
import type { Tester } from "./tester.ts";

const mostCategories = 8;
const pageKeys = /^(?:Name|Content|data|uniqueName|dropSubhead|Category)$/;

/** The categories that the worker tells apart, by the words that it compares a category with. */
function categoriesIn({ markup }: Subject): string[] {
  const code = markup.scripts.map(({ source }) => source).join("\n");
  const compared = code.matchAll(/category["'\])\w.(]*\s*===?\s*["']([\w ]+)["']/gi);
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

function reportTwinRows(tester: Tester, run: Run, before: number[]): void {
  const { step } = run.last;
  for (const [index, section] of tester.controls.sections.entries()) {
    const added = run.sheet.rows(section).slice(before[index]);
    const fields = [...(tester.subject.markup.sections.get(section)?.fields.keys() ?? [])];
    const named = added.filter((row) => fields.some((field) => row.get(field) === "Sword"));
    const contents = new Set(named.map((row) => fields.map((field) => row.get(field)).join()));
    const identity = { rule: "play-order", id: `twin rows ${section}`, at: step?.at } as const;
    if (contents.size === named.length || !tester.isNew(identity)) continue;
    const message = `One drop adds the same row to ${quoted(`repeating_${section}`)} more than once, because each field that it fills sets the handler off. Listen to one of them.`;
    const assertion = `assert.equal(sheet.rows(${JSON.stringify(section)}).length, ${(before[index] ?? 0) + contents.size});`;
    tester.report({ ...identity, message, title: "a drop adds one row", assertion }, [...run.steps]);
  }
}

/** Drops a made-up page of each category on each drop target. */
export function playDrops(tester: Tester, share: number): Promise<void> {
  const { subject, controls } = tester;
  const targets = subject.markup.dropTargets.filter(
    ({ section, controls: accepting }) =>
      accepting.length > 0 && (section === undefined || controls.sections.includes(section)),
  );
  const categories = targets.length > 0 ? categoriesIn(subject) : [];
  const drops = targets.flatMap((target) => categories.map((category) => ({ target, category })));
  return tester.each(drops, share, async ({ target, category }, run) => {
    const rivals = targets.filter((other) => other.section === target.section);
    const own = target.classes.find((name) => rivals.find(({ classes }) => classes.includes(name)) === target);
    const row = await tester.rowIn(run, target.section, "empty");
    if (own === undefined) {
      // The harness picks a target by its class. One that has none of its own has its fields filled one by one.
      for (const [name, value] of droppedValues(pageFor(target, category), target))
        await tester.take(run, { verb: "store", name, value, row });
      return;
    }
    const before = controls.sections.map((section) => run.sheet.rows(section).length);
    const step = {
      verb: "drop",
      page: pageFor(target, category),
      target: rivals[0] === target ? undefined : own,
      row,
      at: target.controls[0],
    } as const;
    if (!(await tester.take(run, step))) return;
    reportTwinRows(tester, run, before);
    await checkOrder(tester, [...run.steps]);
  });
}
