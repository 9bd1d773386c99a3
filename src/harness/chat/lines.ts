import { quote, RollError } from "../../roll20/dice/roll-error.ts";
import type { DiceCup } from "../dice/roll.ts";
import { type InlineRoll, rollInline, rollTracked, unclosedRoll } from "./inline-rolls.ts";
import { slot, slotPattern } from "./rich-text.ts";
import type { ChatQuirks } from "./types.ts";

type Style = "say" | "roll" | "emote" | "desc" | "hidden";

/** One chat message, with its dice rolled. Slot N in its texts stands for `rolls[N]`. */
export interface Line {
  style: Style;
  whisper: string | null;
  /** The name that `/as` or `/emas` gave. */
  alias: string | undefined;
  body: string;
  template: string | undefined;
  fields: Map<string, string>;
  /** The keys of the fields that come early enough to take a computed value. */
  computable: Set<string>;
  /** Nested rolls too, in the order that `$[[N]]` counts them. */
  rolls: InlineRoll[];
}

/** `takes` says what the word or quoted name after the command is. */
const commands: [names: string[], command: { style: Style; whisper?: string; takes?: "whisper" | "alias" }][] = [
  [["w", "whisper"], { style: "say", takes: "whisper" }],
  [["r", "roll"], { style: "roll" }],
  [["gr", "gmroll", "sr", "secretroll", "ssr", "supersecretroll"], { style: "roll", whisper: "gm" }],
  [["e", "em", "me"], { style: "emote" }],
  [["emas"], { style: "emote", takes: "alias" }],
  [["as"], { style: "say", takes: "alias" }],
  [["o", "ooc"], { style: "say" }],
  [["desc"], { style: "desc" }],
  [["fx", "talktomyself"], { style: "hidden" }],
];

function readCommand(text: string): Pick<Line, "style" | "whisper" | "alias" | "body"> {
  const [prefix, name] = /^\/(\w+)\s*/.exec(text) ?? [];
  if (!prefix || !name) {
    return { style: text.startsWith("!") ? "hidden" : "say", whisper: null, alias: undefined, body: text };
  }
  const command = commands.find(([names]) => names.includes(name.toLowerCase()))?.[1];
  if (!command) throw new RollError("command", `Unrecognized command: ${quote(`/${name}`)}.`);
  const rest = text.slice(prefix.length);
  const [taken = "", quoted, bare] = (command.takes && /^(?:"([^"]*)"|(\S+))\s*/.exec(rest)) || [];
  const person = quoted ?? bare?.replace(/^gm$/i, "gm");
  if (command.takes && !person) throw new RollError("command", `${quote(`/${name}`)} needs a name after it.`);
  return {
    style: command.style,
    whisper: (command.takes === "whisper" ? person : command.whisper) ?? null,
    alias: command.takes === "alias" ? person : undefined,
    body: rest.slice(taken.length),
  };
}

/** Searching on from each "{{" that never closes would take quadratic time. */
const throughLastField = (text: string) => text.slice(0, text.includes("}}") ? text.lastIndexOf("}}") + 2 : 0);

/** A third closing brace belongs to the field. */
const fieldPattern = /(\{\{.*?\}\}+)/s;

function readFields(body: string, quirks: ChatQuirks): Pick<Line, "fields" | "computable"> {
  const fields = new Map<string, string>();
  for (const field of throughLastField(body)
    .split(fieldPattern)
    .filter((_, index) => index % 2)) {
    const [name = "", ...parts] = field.slice(2, -2).split("=");
    // Sheets tell blank keys apart by their spaces.
    const key = name.trim() || name;
    const value = quirks.newlineMarkBreaks ? parts.join("=").replaceAll("%NEWLINE%", "\n") : parts.join("=");
    const isField = name.trim() !== "" || parts.length > 0;
    if (isField && (quirks.duplicateField === "last" || !fields.has(key))) fields.set(key, value);
  }
  return { fields, computable: new Set([...fields.keys()].slice(0, quirks.computedFieldLimit)) };
}

/** Takes `&{template:NAME}` out. Sheets put it straight after a command, as in `/w gm&{template:hit}`. */
function readTemplate(text: string): { template: string | undefined; rest: string } {
  const [flag = "", name, end] = /&\{template:([^}]*)(\})?/i.exec(text) ?? [];
  return end ? { template: name?.trim(), rest: text.replace(flag, " ") } : { template: undefined, rest: text };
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
  if (command.style !== "roll") return { ...command, template, ...readFields(command.body, quirks), rolls };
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
  const closed = throughLastField(text);
  const parts = closed.split(fieldPattern);
  parts[parts.length - 1] += text.slice(closed.length);
  parts.forEach((part, index) => {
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
