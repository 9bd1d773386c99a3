// Puts what the host does on the panels.
import type { Call, CompendiumPage, Value } from "../../harness/api.ts";
import type { Observer } from "../../harness/host/host.ts";
import type { Cause } from "../../harness/host/scheduler.ts";
import type { PlayedSheet } from "../data.ts";
import { explainLack } from "../stage/explanations.ts";
import { describeLine } from "../stage/origins.ts";
import { ask } from "../ui/dialog.ts";
import { shortened } from "../ui/elements.ts";
import { showNotice } from "../ui/notices.ts";
import type { LogLine } from "./action-log.ts";
import type { ActivityPanel } from "./activity-panel.ts";
import type { ChatPanel } from "./chat-panel.ts";

interface Listeners {
  activity: ActivityPanel;
  chat: ChatPanel;
  pages: CompendiumPage[];
  revealChat(): void;
}

function describeCall({ name, args }: Call): string {
  try {
    return `${name}(${args.map((arg) => JSON.stringify(arg, null, 1)?.replace(/\n */g, " ")).join(", ")})`;
  } catch {
    return `${name}(…)`;
  }
}

const describeValue = (value: Value | undefined): string =>
  value === undefined ? "nothing" : shortened(JSON.stringify(value), 300);

/** The engine says which of its derivations or actions is at work. Any other worker is known by its handlers. */
function describeCause({ event, line, reason }: Cause, attribute: string, sheet: PlayedSheet): string {
  if (reason) {
    const { doing, byAttribute = {} } = reason;
    return (Object.hasOwn(byAttribute, attribute) && byAttribute[attribute]) || doing;
  }
  if (line === undefined) return event ? `on ${event}` : "";
  const place = describeLine(line, sheet) ?? `line ${line}`;
  return event ? `on ${event}, handler at ${place}` : `at ${place}`;
}

/** The harness quotes the macro that failed, which means nothing to someone who pressed a button. */
const forPlayers = (rollError: string): string =>
  rollError.includes("no token is selected.")
    ? "Select a token first: choose one beside Selected token, then try again."
    : rollError;

export function createObserver(
  { activity, chat, pages, revealChat }: Listeners,
  sheet: PlayedSheet,
  cause: () => Cause,
): Observer {
  const note = (kind: LogLine["kind"], text: LogLine["text"], attribute?: LogLine["attribute"]) =>
    activity.add(
      { kind, text, attribute, cause: describeCause(cause(), attribute?.name ?? "", sheet) },
      cause().origin,
    );
  return {
    call(call) {
      note("call", () => describeCall(call));
      explainLack(call, pages);
    },
    log: ({ text }) => note("log", () => text),
    ask: (query) => ask({ ...query, accept: "Submit" }),
    changed(character, name, previous, value) {
      const owner = { id: character.id, name: character.name };
      note("change", () => `${name}: ${describeValue(previous)} → ${describeValue(value)}`, { name, owner });
    },
    chat(message, speaker) {
      note("log", () => `to chat: ${message.text}`);
      chat.post(message, speaker.name);
      revealChat();
    },
    error({ kind, message }) {
      note("error", () => message);
      if (kind !== "roll") return showNotice("worker", "error", `The sheet's worker failed. ${message}`);
      chat.postError(forPlayers(message));
      revealChat();
    },
  };
}
