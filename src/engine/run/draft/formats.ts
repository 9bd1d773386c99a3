// The number of the format that a character is stored in, for the sheet and for each of its extensions.
import { parseNumber } from "../../declare/inputs.ts";
import type { Blueprint, Field, Layer } from "../../declare/model.ts";
import type { Draft } from "./draft.ts";

export const formatOf = ({ migrations }: Layer): number => migrations.length + 1;

/** A character without a format is format 1. One that can't be read is NaN, and is left alone like a newer one. */
export const storedFormat = (draft: Draft, { format }: Layer): number =>
  parseNumber(draft.raw(format).trim() || "1", "whole") || Number.NaN;

/** The stored format, if this sheet is too old for it. */
export function newerFormat(draft: Draft): string | undefined {
  const layer = draft.blueprint.layers.find((each) => !(storedFormat(draft, each) <= formatOf(each)));
  return layer && draft.raw(layer.format);
}

export const wasOpened = (draft: Draft): boolean => draft.raw(draft.blueprint.layers[0]?.format as Field) !== "";

/** Token bars and macros from outside the sheet see only what is stored. */
export function alwaysStored({ fields }: Blueprint): Field[] {
  const names = new Set(fields.map(({ name }) => name.toLowerCase()));
  const isBar = (name: string) => names.has(`${name}_max`) || (name.endsWith("_max") && names.has(name.slice(0, -4)));
  return fields.filter((field) => field.stored || isBar(field.name.toLowerCase()));
}

/** Marks a character as being in the present formats. */
export function storeFormats(draft: Draft): void {
  if (!wasOpened(draft)) for (const field of alwaysStored(draft.blueprint)) draft.toStore.add(field);
  for (const [depth, layer] of draft.blueprint.layers.entries()) {
    if (depth === 0 || formatOf(layer) > 1) draft.put(layer.format, formatOf(layer));
  }
}
