/** A `[[roll]]` in a text. */
export interface InlineSpan {
  /** What stands between its brackets, with the rolls nested in it already replaced. */
  expression: string;
  /** Where that starts. */
  offset: number;
  isNested: boolean;
  /** The key of the template field that it is in. */
  field: string | undefined;
}

export const deepestRoll = 200;

/** The key of the template field that is open at the end of `text`, given the one that is open at its start. */
function fieldAfter(text: string, before: string | undefined): string | undefined {
  const [opening, closing] = [text.lastIndexOf("{{"), text.lastIndexOf("}}")];
  if (opening === closing) return before;
  return opening > closing
    ? text
        .slice(opening + 2)
        .split("=", 1)[0]
        ?.trim()
    : undefined;
}

/**
 * Replaces each `[[roll]]`, innermost first. One that is still open where a template's next field begins stays text,
 * since a later field of the same name may replace it. One that never closes, or nests too deep, ends the work: from
 * `unclosed` on, the text stays as it is.
 */
export function replaceRolls(
  source: string,
  replace: (span: InlineSpan) => string,
): { text: string; unclosed?: { offset: number; isTooDeep: boolean } } {
  const message = { text: "", labels: 0, start: 0 };
  const outer: (typeof message)[] = [];
  let open = message;
  let field: string | undefined;
  let lastEnd = 0;
  const unreplaced = (end?: number) => source.slice((outer[1] ?? open).start, end);
  // "$[[0]]" names an earlier roll, and "[[[1d6]]](url)" is a link whose label is a roll.
  const piece = /\$\[\[\d+(?:\.computed)?\]\]|\[(?=\[\[[^[\]]*\]\])|\[\[?|\]\]?|\}\}\s*\{\{|[^[\]$}]+|[$}]/y;

  for (let match = piece.exec(source); match && outer.length <= deepestRoll; match = piece.exec(source)) {
    const [found] = match;
    if (found === "[[") {
      if (open === message) field = fieldAfter(source.slice(lastEnd, match.index), field);
      outer.push(open);
      open = { text: "", labels: 0, start: match.index };
    } else if (open !== message && found.startsWith("}}")) {
      message.text += unreplaced(piece.lastIndex);
      outer.length = 0;
      open = message;
      lastEnd = match.index;
    } else if (open !== message && open.labels > 0 && found.startsWith("]")) {
      open.text += "]";
      open.labels--;
      piece.lastIndex = match.index + 1;
    } else if (open !== message && found === "]]") {
      const { text: expression, start } = open;
      open = outer.pop() ?? message;
      open.text += replace({ expression, offset: start + 2, isNested: open !== message, field });
      lastEnd = piece.lastIndex;
    } else {
      // Labels do not nest: the first "]" ends one.
      if (found === "[") open.labels = 1;
      open.text += found;
    }
  }
  if (open === message) return { text: message.text };
  return { text: message.text + unreplaced(), unclosed: { offset: open.start, isTooDeep: outer.length > deepestRoll } };
}
