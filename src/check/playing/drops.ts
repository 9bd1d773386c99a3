import { quoted } from "../common/text.ts";
import { checkOrder } from "../rules/playing/play-order.ts";
import { dropsOn } from "./pages.ts";
import type { Run } from "./run.ts";
import type { Tester } from "./tester.ts";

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

export function playDrops(tester: Tester, share: number): Promise<void> {
  const { subject, controls } = tester;
  return tester.each(dropsOn(subject), share, async ({ section, steps }, run) => {
    const row = await tester.rowIn(run, section, "empty");
    const before = controls.sections.map((section) => run.sheet.rows(section).length);
    for (const step of steps) await tester.take(run, row ? { ...step, row } : step);
    if (run.last.step?.verb !== "drop") return;
    reportTwinRows(tester, run, before);
    await checkOrder(tester, [...run.steps]);
  });
}
