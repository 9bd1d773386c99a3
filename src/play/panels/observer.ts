// Puts what the host does on the panels.
import type { Call, CompendiumPage, Value } from "../../harness/api.ts";
import type { Observer } from "../../harness/host/host.ts";
import type { Cause } from "../../harness/host/scheduler.ts";
import { explainLack } from "../stage/explanations.ts";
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
  openId(): string;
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

export function createObserver({ activity, chat, pages, revealChat, openId }: Listeners, cause: () => Cause): Observer {
  const note = (kind: LogLine["kind"], text: LogLine["text"], attribute?: string) =>
    activity.add({ kind, text, attribute, cause: cause() });
  return {
    call(call) {
      note("call", () => describeCall(call));
      explainLack(call, pages);
    },
    log: ({ text }) => note("log", () => text),
    ask: (query) => ask({ ...query, accept: "Submit" }),
    changed(character, name, previous, value) {
      const owner = character.id === openId() ? "" : `${character.name}'s `;
      note("change", () => `${owner}${name}: ${describeValue(previous)} → ${describeValue(value)}`, name);
    },
    chat(message, speaker) {
      note("log", () => `to chat: ${message.text}`);
      chat.post(message, speaker.name);
      revealChat();
    },
    error({ kind, message }) {
      note("error", () => message);
      if (kind !== "roll") return showNotice("worker", "error", `The sheet's worker failed. ${message}`);
      chat.postError(message);
      revealChat();
    },
  };
}
