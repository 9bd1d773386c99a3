import type { Control, Markup } from "../../roll20/markup/index.ts";

/** Tells whether one control comes straight after another, with no other control nor a section's start between. */
export function adjacency({ controls, fieldsets }: Markup): (later: Control, earlier: Control | undefined) => boolean {
  const inOrder = [...controls, ...fieldsets].sort((a, b) => a.line - b.line || a.column - b.column);
  const previous = new Map(inOrder.map((item, index) => [item, inOrder[index - 1]]));
  return (later, earlier) => earlier !== undefined && previous.get(later) === earlier;
}
