// A dropped compendium page fills three hidden fields. The page is taken from their events, since the next drop may
// have overwritten them by the time that they are read.
import { type Access, type Acting, playOf } from "../declare/buttons.ts";
import { fieldCalls, OWN_STATE } from "../declare/fields.ts";
import { parseObject } from "../declare/json.ts";
import type { List } from "../declare/model.ts";
import { refuse } from "../declare/results.ts";
import { allNeeds, sweepingNeeds } from "../declare/shapes.ts";
import { word } from "../declare/text.ts";
import type { DroppedPage } from "../declare/types.ts";
import type { Character } from "../run/character.ts";
import type { Engine } from "../run/engine.ts";
import { attempt, type Run, together } from "../run/moves/move.ts";
import { moveOf } from "../run/moves/plays.ts";

type Parts = Partial<Record<"content" | "data", string | undefined>>;

/**
 * A field raises no event if the page leaves it as it is. So after a page whose fields are not blanked yet, no content
 * may mean the same content or none, and the page cannot be known.
 */
function pageOf(name: string, heard: Parts, unblanked: Parts | undefined): DroppedPage | undefined {
  const data = heard.data ?? (unblanked ? unblanked.data : "");
  const content = heard.content ?? (unblanked && unblanked.content !== "" ? undefined : "");
  if (data === undefined || content === undefined) return undefined;
  const asText = (value: unknown) => (typeof value === "object" ? JSON.stringify(value) : `${value}`);
  const entries = Object.entries(parseObject(data)).map(([key, value]) => [key, asText(value)]);
  return { name, content, data: Object.fromEntries(entries) };
}

export function onDrop(engine: Engine, _: List | undefined, access: Access, fn: Acting): void {
  const play = playOf(engine, "drop", undefined, access, fn, access.label ?? word("step-drop"));
  const field = (name: string, accepts: string) => fieldCalls(engine).text(name, { ...OWN_STATE, accepts });
  // Roll20 fills them in order, and only the name is never empty.
  const parts = { content: field("drop_content", "Content"), data: field("drop_data", "data") };
  const nameField = field("drop_name", "Name");
  const fields = [parts.content, parts.data, nameField];

  const memories = new WeakMap<Character, { heard: Parts; last: Parts }>();
  const memoryOf = (character: Character) => memories.get(character) ?? { heard: {}, last: {} };
  for (const [part, each] of Object.entries(parts)) {
    engine.hooks.edits.set(each, (character, { name, text }) => {
      // No total follows from it, so it needs no transaction of its own.
      character.edits.delete(name);
      const { heard, last } = memoryOf(character);
      memories.set(character, { heard: { ...heard, [part]: text }, last });
    });
  }

  engine.hooks.edits.set(nameField, (character, edit, { previousValue }) => {
    const { heard, last } = memoryOf(character);
    const name = edit.text as string;
    const page = pageOf(name, heard, previousValue && previousValue !== name ? last : undefined);
    memories.set(character, { heard: {}, last: { data: heard.data ?? last.data, content: page?.content } });
    if (!name) return;

    const move = moveOf(page ? play : { ...play, fn: () => refuse(word("drop-lost", { name })) }, undefined, page);
    const run: Run = (draft) => {
      if (!edit.stands) return {};
      const outcome = attempt(draft, () => move.run(draft, undefined));
      // Blanking them lets the same page be dropped again.
      for (const each of fields) draft.put(each, "");
      return together([{ notice: "" }, outcome]);
    };
    character.add({ ...move, needs: allNeeds([move.needs, sweepingNeeds(fields, [])]), run });
  });
}
