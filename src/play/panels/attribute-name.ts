import type { Character } from "../../harness/host/character.ts";
import type { Layout } from "../../harness/host/layout.ts";
import { shortName, splitRowName, withRowAt } from "../../roll20/names.ts";
import { counted } from "../ui/elements.ts";

function withRowId(name: string, character: Character, layout: Layout): string {
  const row = splitRowName(name);
  if (!row?.field || (!row.id.startsWith("$") && !row.id.startsWith("-") && !character.rowId(row))) {
    throw new Error(`"${name}" names no row. Write it as repeating_section_$0_field, or with the row's id for $0.`);
  }
  if (!layout.scope(row.section)) throw new Error(`The sheet has no section "repeating_${row.section}".`);
  const ids = character.rowIds(row.section);
  const whole = withRowAt(name, () => ids);
  if (whole) return whole;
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

/** Tests whether a name holds what was typed, which may be spelt as the HTML, a macro or a listener would, or cut short. */
export function namesLike(typed: string, character: Character): (name: string) => boolean {
  const text = typed.trim().toLowerCase();
  const plain = text
    .replace(/^@\{?|\}$/g, "")
    .replace(/\|current$/, "")
    .replace(/\|(m|ma|max)?$/, "_$1")
    .replace(/^(.*\|)?(attr_|change:|remove:)?/, "")
    .replace(":", "_");
  const wanted = withRowAt(plain, (section) => character.rowIds(section))?.toLowerCase() ?? plain;
  return (name) => {
    const inRow = splitRowName(name);
    const spellings = [name.toLowerCase(), shortName(inRow?.section, inRow?.field ?? name)];
    return spellings.some((spelling) => spelling.includes(wanted) || spelling.includes(text));
  };
}
