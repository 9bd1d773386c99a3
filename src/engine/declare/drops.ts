// A dropped compendium page fills three hidden fields, and an edit to the last of them acts.
import { type Access, type Acting, playOf } from "./buttons.ts";
import { fieldCalls, type Site } from "./fields.ts";
import { parseObject } from "./json.ts";
import { word } from "./text.ts";
import type { DroppedPage } from "./types.ts";

export function onDrop(site: Site, access: Access, fn: Acting<DroppedPage>): void {
  const { text } = fieldCalls(site);
  const field = (name: string, accepts: string) => text(name, { state: true, internal: true, accepts });
  // Roll20 fills them in order, and only the name is never empty.
  const dropped = { content: field("drop_content", "Content"), data: field("drop_data", "data") };
  const name = field("drop_name", "Name");

  const reads = { ...access.reads, "dropped page": { ...dropped, name } };
  const play = playOf("drop", undefined, { ...access, reads }, access.label ?? word("step-drop"), (values) => {
    const { "dropped page": page, ...own } = values as Record<string, Record<keyof DroppedPage, string>>;
    if (!page?.name) return {};
    const data = Object.entries(parseObject(page.data)).map(([key, value]) => [
      key,
      typeof value === "object" ? JSON.stringify(value) : `${value}`,
    ]);
    return fn(own as never, { ...page, data: Object.fromEntries(data) });
  });
  // Blanking them lets the same page be dropped again.
  site.blueprint.edits.set(name, { ...play, clears: [...Object.values(dropped), name] });
}
