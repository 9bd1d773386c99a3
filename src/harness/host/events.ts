// The raw names and details of the events that a change raises. `routeEvent` turns a raw name into a listener's.

import { rowPrefix, splitRowName } from "../../roll20/names.ts";
import type { Value } from "../api.ts";
import type { EventDetails } from "../protocol.ts";
import type { Quirks } from "../quirks.ts";

export type Source = "player" | "sheetworker" | "api";

export interface AttributeChange {
  name: string;
  /** What was stored, if anything. */
  stored: Value | undefined;
  /** What it read as: the stored value or the default. */
  previous: Value | undefined;
  value: Value;
}

export interface HostEvent {
  name: string;
  details: EventDetails;
}

/** The details of a change event that nothing changed for. */
export const valuelessChange = (name: string): EventDetails => ({ sourceAttribute: name, sourceType: "player" });

export function isNoticed({ stored, previous, value }: AttributeChange, quirks: Quirks): boolean {
  if (String(previous) !== String(value) || previous === undefined) return true;
  return stored === undefined ? quirks.defaultWriteFires : stored !== value && quirks.retypedValueFires;
}

/** `x_max` is the other slot of `x`. */
const otherSlot = (name: string): string => (name.endsWith("_max") ? name.slice(0, -4) : `${name}_max`);

export function changeEvents(
  change: AttributeChange,
  sourceType: Source,
  quirks: Quirks,
  read: (name: string) => Value | undefined,
): HostEvent[] {
  const name = change.name.toLowerCase();
  const row = splitRowName(name);
  const previousValue = change.stored === undefined && quirks.firstPreviousIsNew ? change.value : change.previous;
  const details = { sourceAttribute: name, sourceType, previousValue, newValue: change.value };
  const events: HostEvent[] = [{ name, details }];
  if (row?.field) events.push({ name: rowPrefix(row), details }, { name: row.field, details });
  if (!quirks.specificRowEventFirst) events.reverse();

  const hasSlots = row ? row.field !== "" && row.field !== "max" : !name.startsWith("_reporder");
  if (quirks.maxFiresBoth && hasSlots) {
    const other = otherSlot(name);
    const unchanged = { sourceAttribute: other, sourceType, previousValue: read(other), newValue: read(other) };
    events.push({ name: other, details: unchanged });
    if (row) events.push({ name: otherSlot(row.field), details: unchanged });
  }
  return events;
}
