import type { Character } from "../../harness/host/character.ts";
import type { Layout } from "../../harness/host/layout.ts";
import { fullName, splitRowName } from "../../roll20/names.ts";
import { counted } from "../ui/elements.ts";

function withRowId(name: string, character: Character, layout: Layout): string {
  const row = splitRowName(name);
  if (!row?.field || (!row.id.startsWith("$") && !row.id.startsWith("-") && !character.rowId(row))) {
    throw new Error(`"${name}" names no row. Write it as repeating_section_$0_field, or with the row's id for $0.`);
  }
  if (!layout.scope(row.section)) throw new Error(`The sheet has no section "repeating_${row.section}".`);
  if (!row.id.startsWith("$")) return name;
  const ids = character.rowIds(row.section);
  const id = /^\$\d+$/.test(row.id) ? ids[Number(row.id.slice(1))] : undefined;
  if (id) return fullName(row.field, { section: row.section, id });
  throw new Error(`There is no row ${row.id}: "${row.section}" has ${counted(ids.length, "row")}, counted from $0.`);
}

/** The attribute that a name means, as the HTML or a macro would spell it. Throws if it can mean none. */
export function meantAttribute(typed: string, character: Character, layout: Layout): string {
  const written = typed.trim().replace(/^@\{(.*)\}$/, "$1");
  if (character.read(written) !== undefined && !/^(character_id$|repeating_)/i.test(written)) return written;
  const [, name, slot] = /^(?:attr_)?([^|{}]*?)\s*(?:\|\s*(max|current))?$/i.exec(written) ?? [];
  if (!name) throw new Error(`"${typed}" is not the name of one of this character's attributes. Try hp, or hp|max.`);
  if (name.toLowerCase() === "character_id") throw new Error("character_id cannot be changed.");
  const whole = /^repeating_/i.test(name) ? withRowId(name, character, layout) : name;
  return slot?.toLowerCase() === "max" ? `${whole}_max` : whole;
}
