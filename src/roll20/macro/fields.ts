// The `{{key=value}}` fields of a message, and the `&{template:NAME}` that they fill.

export interface RollField {
  key: string;
  value: string;
  /** Where its `{{` stands. */
  offset: number;
}

/** The text cut into what lies between fields, and the fields with their braces, by turns. */
export function splitAtFields(text: string): string[] {
  // Searching on from each "{{" that never closes would take quadratic time.
  const end = text.includes("}}") ? text.lastIndexOf("}}") + 2 : 0;
  // A third closing brace belongs to the field.
  const parts = text.slice(0, end).split(/(\{\{.*?\}\}+)/s);
  parts[parts.length - 1] += text.slice(end);
  return parts;
}

/** The fields of a text, found in `outline`: a copy of it in which whatever could be mistaken for one is covered. */
export function readFields(text: string, outline = text): RollField[] {
  let end = 0;
  return splitAtFields(outline).flatMap((part, index) => {
    const offset = end;
    end += part.length;
    if (index % 2 === 0) return [];
    const sign = part.indexOf("=");
    const name = text.slice(offset + 2, sign < 0 ? end - 2 : offset + sign);
    const value = sign < 0 ? "" : text.slice(offset + sign + 1, end - 2);
    // Sheets tell blank keys apart by their spaces.
    return sign < 0 && name.trim() === "" ? [] : [{ key: name.trim() || name, value, offset }];
  });
}

/** Takes `&{template:NAME}` out. Sheets put it straight after a command, as in `/w gm&{template:hit}`. */
export function readTemplate(text: string): { template: string | undefined; rest: string } {
  const [flag = "", name, end] = /&\{template:([^}]*)(\})?/i.exec(text) ?? [];
  return end ? { template: name?.trim(), rest: text.replace(flag, " ") } : { template: undefined, rest: text };
}
