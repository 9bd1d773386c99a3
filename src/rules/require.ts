// Checks on the arguments of the exported functions. Each error names the argument and shows what it held.
import { ELEMENTS } from "./game.ts";

function shown(value: unknown): string {
  if (Array.isArray(value))
    return value.length > 8 ? `a list of ${value.length}` : `[${value.map(briefly).join(", ")}]`;
  return briefly(value);
}

function briefly(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return "a list";
  return Object(value) === value ? "an object" : String(value);
}

export const complaint = (name: string, expected: string, value: unknown): string =>
  `${name} must be ${expected}, but got ${shown(value)}.`;

export function requireWhole(name: string, value: number, min = 0, max = Infinity): void {
  if (Number.isSafeInteger(value) && value >= min && value <= max) return;
  throw new RangeError(complaint(name, `a whole number from ${min} ${max === Infinity ? "up" : `to ${max}`}`, value));
}

export function requireList(name: string, value: unknown): void {
  if (!Array.isArray(value)) throw new TypeError(complaint(name, "a list", value));
}

export function requirePoints(name: string, points: readonly number[], max = Infinity): void {
  if (!Array.isArray(points) || points.length !== ELEMENTS.length) {
    throw new TypeError(complaint(name, "four numbers: Fire, Earth, Wind and Water", points));
  }
  for (const [index, each] of points.entries()) requireWhole(`${name}[${index}]`, each, 0, max);
}
