import type { Scanner } from "./scanner.ts";
import type { Comparison, Modifiers } from "./syntax.ts";

// Only a number can be compared with. Before a bracket the dice are over, and "<(5+2)" is text that follows them.
const forDice = /!!|!p|!|cs|cf|ro|r|[kd][hl]?|f|s[ad]?|mt?|\s*(?=[<>=](?!\s*[({]))/iy;
const forGroups = /[kd][hl]?|f|s[ad]?|\s*(?=[<>=](?!\s*[({]))/iy;

/** A bare number means "equal to". */
function readComparison(scanner: Scanner): Comparison | undefined {
  const operator = scanner.take(/[<>=]/y) as Comparison["operator"] | undefined;
  const value = scanner.take(operator ? /\s*[+-]?\d+(?:\.\d+)?/y : /\d+/y);
  if (value) return { operator: operator ?? "=", value: Number(value) };
  return operator && scanner.fail(`a whole number after "${operator}"`);
}

function addModifier(modifiers: Modifiers, name: string, scanner: Scanner): void {
  const required = () => readComparison(scanner) ?? scanner.fail(`a number or comparison after "${name}"`);
  if (name === "") {
    if (modifiers.success) scanner.fail("one target number");
    modifiers.success = required();
  } else if (name === "f") modifiers.failure = required();
  else if (name === "cs") modifiers.crits.push(readComparison(scanner));
  else if (name === "cf") modifiers.fumbles.push(readComparison(scanner));
  else if (name === "r" || name === "ro") modifiers.rerolls.push({ once: name === "ro", on: readComparison(scanner) });
  else if (name === "!" || name === "!!" || name === "!p") {
    modifiers.explosions.push({ kind: name, on: readComparison(scanner) });
  } else if (name.startsWith("s")) modifiers.sort = name === "sd" ? "descending" : "ascending";
  else if (name.startsWith("m")) {
    const matches = { least: Number(scanner.take(/\d+/y) ?? 2), on: readComparison(scanner) };
    if (name === "mt") modifiers.matches = matches;
  } else {
    const keep = name.startsWith("k");
    const highest = keep ? name !== "kl" : name === "dh";
    modifiers.selections.push({ keep, highest, count: Number(scanner.take(/\s*\d+/y) ?? 1) });
  }
}

/** Reads what follows dice or a group, as in `kh3`, `!>5` or `>4f1`. */
export function parseModifiers(scanner: Scanner, target: "dice" | "group"): Modifiers {
  const modifiers: Modifiers = { rerolls: [], explosions: [], selections: [], crits: [], fumbles: [] };
  const pattern = target === "dice" ? forDice : forGroups;
  for (let name = scanner.take(pattern); name !== undefined; name = scanner.take(pattern)) {
    addModifier(modifiers, name.trim().toLowerCase(), scanner);
  }
  if (modifiers.failure && !modifiers.success) scanner.fail('a target number, as in ">4f1", to go with "f"');
  return modifiers;
}
