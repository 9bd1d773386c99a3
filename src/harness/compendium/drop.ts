// What dropping a page on a sheet writes.

import type { Control, DropTarget } from "../../roll20/markup/index.ts";
import type { CompendiumPage } from "../api.ts";
import { asText, referenceTo } from "./page.ts";

/** By the keys that an `accept` can name. */
function offeredBy(page: CompendiumPage): Map<string, string> {
  const { Name, Content, ...data } = page.data ?? {};
  const all = { ...data, Name: page.name, Content: page.content || Content, data, uniqueName: referenceTo(page) };
  return new Map(Object.entries(all).map(([key, value]) => [key, asText(value)]));
}

function valueFor(control: Control, offered: string, { controls }: DropTarget): string | undefined {
  const { type, name, value, options, optionTexts } = control;
  if (type === "checkbox") return value === offered ? offered : "0";
  if (type === "radio") return controls.some((other) => other.name === name && other.value === offered) ? offered : "";
  if (type === "select") return options.includes(offered) ? offered : options[optionTexts.indexOf(offered)];
  return offered;
}

/** Fields and their values, in document order. A key that the page lacks, or leaves empty, writes nothing. */
export function droppedValues(page: CompendiumPage, target: DropTarget): [string, string][] {
  const offers = offeredBy(page);
  return target.controls.flatMap((control): [string, string][] => {
    const offered = offers.get(control.attributes.accept ?? "");
    const value = offered && valueFor(control, offered, target);
    return offered && value !== undefined ? [[control.name, value]] : [];
  });
}
