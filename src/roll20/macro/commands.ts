import { quote, RollError } from "../dice/roll-error.ts";

type Style = "say" | "roll" | "emote" | "desc" | "hidden";

/** What the start of a message, such as `/w gm`, makes of it. */
export interface Command {
  style: Style;
  whisper: string | null;
  /** The name that `/as` or `/emas` gave. */
  alias: string | undefined;
  body: string;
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

export function readCommand(text: string): Command {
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
