import { quote, RollError } from "../../roll20/dice/roll-error.ts";
import { type Command, readCommand } from "../../roll20/macro/commands.ts";
import { readFields, readTemplate, splitAtFields } from "../../roll20/macro/fields.ts";
import type { DiceCup } from "../dice/roll.ts";
import { type InlineRoll, rollInline, rollTracked, unclosedRoll } from "./inline-rolls.ts";
import { slot, slotPattern } from "./rich-text.ts";
import type { ChatQuirks } from "./types.ts";

/** One chat message, with its dice rolled. Slot N in its texts stands for `rolls[N]`. */
export interface Line extends Command {
  template: string | undefined;
  fields: Map<string, string>;
  /** The keys of the fields that come early enough to take a computed value. */
  computable: Set<string>;
  /** Nested rolls too, in the order that `$[[N]]` counts them. */
  rolls: InlineRoll[];
}

function fieldsOf(body: string, quirks: ChatQuirks): Pick<Line, "fields" | "computable"> {
  const fields = new Map<string, string>();
  for (const { key, value } of readFields(body)) {
    if (quirks.duplicateField === "first" && fields.has(key)) continue;
    fields.set(key, quirks.newlineMarkBreaks ? value.replaceAll("%NEWLINE%", "\n") : value);
  }
  return { fields, computable: new Set([...fields.keys()].slice(0, quirks.computedFieldLimit)) };
}

function checkClosed({ template, fields, body }: Line): void {
  for (const shown of template === undefined ? [body] : fields.values()) {
    const start = shown.search(/(?<!\$)\[\[/);
    if (start >= 0) throw unclosedRoll(shown.slice(start));
  }
}

function readLine(source: string, made: InlineRoll[], cup: DiceCup, quirks: ChatQuirks): Line {
  const rolls: InlineRoll[] = [];
  const text = source
    .replace(slotPattern, (_, index: string) => {
      const roll = made[Number(index)] as InlineRoll;
      return slot(rolls.push(...roll.inner, roll) - 1);
    })
    .replace(/\$\[\[(\d+)(?:\.computed)?\]\]/g, (whole, index: string) => (rolls[+index] ? slot(+index) : whole));
  const { template, rest } = readTemplate(text);
  const command = readCommand(rest);
  if (command.style !== "roll") return { ...command, template, ...fieldsOf(command.body, quirks), rolls };
  if (template !== undefined) {
    throw new RollError("command", `The template ${quote(template)} cannot follow /roll or /gmroll.`);
  }
  const expression = command.body.replace(slotPattern, (_, index: string) => String(rolls[Number(index)]?.total));
  const body = slot(rolls.push(rollTracked(expression, cup)) - 1);
  return { ...command, body, template, fields: new Map(), computable: new Set(), rolls };
}

/** Rolls a text's dice and cuts it into messages: a line break starts a new one, except inside `{{ }}`. */
export function readLines(source: string, cup: DiceCup, quirks: ChatQuirks): Line[] {
  const { text, rolls } = rollInline(source, cup);
  const lines = [""];
  splitAtFields(text).forEach((part, index) => {
    const [first, ...others] = index % 2 ? [part] : part.split(/\r\n?|\n/);
    lines[lines.length - 1] += first ?? "";
    for (const line of others) lines.push(line);
  });
  const read = lines.filter((line) => line.trim()).map((line) => readLine(line.trim(), rolls, cup, quirks));
  read.forEach(checkClosed);
  return read;
}

/** The rolls that stand in a piece of a line. */
export const rollsAt = (text: string, line: Line): InlineRoll[] =>
  [...text.matchAll(slotPattern)].flatMap(([, index]) => line.rolls[Number(index)] ?? []);
