import type { Control, Markup } from "../../roll20/markup/index.ts";

/** How many places one control comes after another, among all the controls and the starts of sections. */
export type Distance = (later: Control, earlier: Control | undefined) => number;

export function adjacency({ controls, fieldsets }: Markup): Distance {
  const inOrder = [...controls, ...fieldsets].sort((a, b) => a.line - b.line || a.column - b.column);
  const places = new Map<unknown, number>(inOrder.map((item, index) => [item, index]));
  return (later, earlier) => Number(places.get(later)) - Number(places.get(earlier));
}
