import type { TurnOrderEntry } from "../../harness/api.ts";
import type { ChatMessage } from "../../harness/chat/types.ts";
import { byId, create, onSubmit } from "../ui/elements.ts";

const mostMessages = 200;
const cardSelector = ".message > .content > [class^=sheet-rolltemplate-]";

/** `description` says what the player did, for the list of actions. */
type Send = (text: string, description: string) => void;

function listenToLine(send: Send): void {
  const line = byId<HTMLTextAreaElement>("chat-text");
  let lastSent = "";
  onSubmit("chat-form", () => {
    if (!line.value.trim()) return;
    lastSent = line.value;
    line.value = "";
    send(lastSent, `chat ${lastSent}`);
  });
  line.onkeydown = (event) => {
    if (event.key === "ArrowUp" && !line.value) line.value = lastSent;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    line.form?.requestSubmit();
  };
}

export class ChatPanel {
  readonly #log = byId("chat");
  readonly #turnOrder: TurnOrderEntry[];
  #isDark = false;

  constructor(turnOrder: TurnOrderEntry[], send: Send) {
    this.#turnOrder = turnOrder;
    byId("clear-turns").onclick = () => {
      turnOrder.length = 0;
      this.showTurns();
    };
    listenToLine(send);
    this.#log.onclick = (event) => {
      const link = (event.target as Element).closest("a");
      if (!link) return;
      event.preventDefault();
      if (link.dataset.command) send(link.dataset.command, `card button ${link.textContent}`);
      else if (/^https?:/.test(link.getAttribute("href") ?? "")) window.open(link.href, "_blank", "noopener");
    };
  }

  post({ html, whisper }: ChatMessage, speaker: string): void {
    const by = create("span", { className: "by" }, whisper === null ? `${speaker}:` : `${speaker} (to ${whisper}):`);
    const avatar = create("span", { className: "avatar", ariaHidden: "true" }, [...speaker][0] ?? "");
    const content = create("div", { className: "content", innerHTML: html });
    this.#add(whisper === null ? "general" : "private", avatar, by, content);
  }

  postError(text: string): void {
    this.#add("error", text);
  }

  showTurns(): void {
    const items = this.#turnOrder.map(({ name, total }) =>
      create("li", {}, create("span", {}, name), create("b", {}, `${total}`)),
    );
    byId("turn-list").replaceChildren(...items);
    byId("turns").hidden = items.length === 0;
  }

  setDark(isDark: boolean): void {
    this.#isDark = isDark;
    for (const card of this.#log.querySelectorAll(cardSelector)) {
      card.classList.toggle("sheet-rolltemplate-darkmode", isDark);
    }
  }

  scrollToEnd(): void {
    if (this.#log.firstChild) this.#log.scrollTop = this.#log.scrollHeight;
  }

  #add(kind: string, ...content: (Node | string)[]): void {
    this.#log.append(create("div", { className: `message ${kind}` }, ...content));
    if (this.#log.children.length > mostMessages) this.#log.firstElementChild?.remove();
    this.setDark(this.#isDark);
    this.scrollToEnd();
  }
}
