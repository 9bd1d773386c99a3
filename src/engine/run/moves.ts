// Turns an author's function, a row's deletion and the sheet's opening into moves.
import type { Blueprint, Field, List, Move, Play, Verdict } from "../declare/model.ts";
import { Acceptance, Refusal, Rolling } from "../declare/results.ts";
import { allNeeds, needsOf, noNeeds, sweepingNeeds } from "../declare/shapes.ts";
import { type Text, word } from "../declare/text.ts";
import { read, write } from "../declare/values.ts";
import { isOlderFormat, migrateStored } from "../features/migrations.ts";
import { type Draft, DraftRow } from "./draft.ts";

export function moveOf({ reads, changes, step, fn, title, clears = [] }: Play, section?: List): Move {
  return {
    needs: needsOf(reads, [changes, clears], section),
    clears,
    run(draft, row, occasion): Verdict {
      const values = { ...(read(draft, row, reads) as object), ...(read(draft, row, changes) as object) };
      let result = fn(values, occasion);
      // The function is run again after each roll, on what the character holds by then.
      for (const rolls of occasion.rolled) if (result instanceof Rolling) result = result.after(rolls);
      if (result instanceof Refusal) return result;
      if (result instanceof Rolling) return { roll: result.rolling };

      const { accepted, report } = result instanceof Acceptance ? result : { accepted: result, report: {} };
      if (!accepted || "then" in Object(accepted)) {
        throw new Error(`The ${title} must return new values, or refuse(...), and cannot be async.`);
      }
      try {
        write(draft, row, changes, accepted);
      } catch (thrown) {
        if (thrown instanceof Refusal) return thrown;
        throw Object.assign(thrown as Error, { message: `In the ${title}: ${(thrown as Error).message}` });
      }
      return { ...report, step: report.step ?? step };
    },
  };
}

/** Only what follows from an edit. */
export const follow = (...fields: Field[]): Move => ({ needs: noNeeds({ changes: new Set(fields) }), run: () => ({}) });

/**
 * Plays in a row that has no id to call, as that row stands: blank. A stored row has none either if an older
 * sheet or another script made it, and must not be taken for blank, so the player is asked to press again.
 */
export function inBlankRow(move: Move, section: List): Move {
  const call = section.call as Field;
  return {
    needs: allNeeds([move.needs, sweepingNeeds([call], [section], [])]),
    run(draft, _, occasion) {
      if (draft.rows(section).some((row) => !row.raw(call))) return { reopen: word("press-again") };
      return move.run(draft, new DraftRow(draft.say, section, "").blank(), occasion);
    },
  };
}

/** What notices call a row. */
export function titleOfRow(draft: Draft, row: DraftRow): Text {
  const { title, fields, label } = row.section;
  if (title) return title.fn(read(draft, row, title.uses));
  const name = fields.find((field) => field.name === "name");
  return (name && row.raw(name).trim()) || word("unnamed-row", { section: label });
}

/** Roll20 deletes without asking, so a deletion is a step that undo can take back. */
export function deletion(section: List, wasStored: boolean): Move {
  const title = needsOf(section.title?.uses ?? {}, { source: "removed", section }, section);
  return {
    // Listing the section shows whether a write has crossed the deletion, and so stored the row again.
    needs: allNeeds([title, noNeeds({ spans: [{ section, fields: new Set() }] })]),
    run(draft, gone) {
      const row = gone as DraftRow;
      const name = titleOfRow(draft, row);
      draft.removeRows([row]);
      // Roll20 may run this handler in every viewer's browser.
      if (!wasStored || draft.blueprint.recorder?.hasDeletion(draft, row)) return { keepsNotice: true };
      return { notice: word("deleted", { name }), step: word("step-delete", { name }) };
    },
  };
}

/** Opening migrates the character and repairs every derived value, so a settled character gets no write. */
export function opening(blueprint: Blueprint): Move {
  const { fields, sections, layers } = blueprint;
  const openers = blueprint.openers.map((play) => moveOf(play));
  const names = new Set(fields.map(({ name }) => name.toLowerCase()));
  // Token bars and macros from outside the sheet see only what is stored.
  const isBar = (name: string) => names.has(`${name}_max`) || (name.endsWith("_max") && names.has(name.slice(0, -4)));
  const stored = fields.filter((field) => field.stored || isBar(field.name.toLowerCase()));
  const everything = [...fields, ...sections.flatMap((section) => section.fields)];
  const repairing = sweepingNeeds(
    stored,
    sections,
    everything.filter(({ role }) => role === "derived"),
  );
  return {
    needs: allNeeds([{ ...repairing, reshapes: new Set(sections) }, ...openers.map(({ needs }) => needs)]),
    widen: (draft) => (isOlderFormat(draft) ? sweepingNeeds(everything, sections) : undefined),
    run(draft, _, occasion) {
      if (!draft.raw(layers[0]?.format as Field)) for (const field of stored) draft.store(field);
      migrateStored(draft);
      for (const opener of openers) {
        const verdict = opener.run(draft, undefined, occasion);
        if (verdict instanceof Refusal) draft.put(blueprint.notice, verdict.refusal);
        else if ("notice" in verdict && verdict.notice !== undefined) draft.put(blueprint.notice, verdict.notice);
      }
      draft.repairs = true;
      return {};
    },
  };
}
