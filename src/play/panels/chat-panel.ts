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
  /** The messages that the latest roll posted together. */
  #latest: HTMLElement[] = [];
  #isPosting = false;
  #isDark = false;

  constructor(send: Send) {
    listenToLine(send);
    this.#log.onclick = (event) => {
      const link = (event.target as Element).closest("a");
      if (!link) return;
      event.preventDefault();
      if (link.dataset.command) send(link.dataset.command, `card button ${link.textContent}`);
      else if (/^https?:/.test(link.getAttribute("href") ?? "")) window.open(link.href, "_blank", "noopener");
    };
  }

  post({ html, whisper, speaker: alias }: ChatMessage, sender: string): void {
    const speaker = alias ?? sender;
    const by = create("span", { className: "by" }, whisper === null ? `${speaker}:` : `${speaker} (to ${whisper}):`);
    const avatar = create("span", { className: "avatar", ariaHidden: "true" }, [...speaker][0] ?? "");
    const content = create("div", { className: "content", innerHTML: html });
    this.#add(whisper === null ? "general" : "private", ...(speaker ? [avatar, by] : []), content);
  }

  postError(text: string): void {
    this.#add("error", text);
  }

  setDark(isDark: boolean): void {
    this.#isDark = isDark;
    for (const card of this.#log.querySelectorAll(cardSelector)) {
      card.classList.toggle("sheet-rolltemplate-darkmode", isDark);
    }
  }

  /** Of a card that is too tall, the start is shown, since its total is there. */
  showLatest(): void {
    const [first] = this.#latest;
    if (!first) return;
    const height = this.#latest.reduce((sum, { offsetHeight }) => sum + offsetHeight, 0);
    this.#log.style.setProperty("--latest-height", `${height}px`);
    this.#log.scrollTop = first.offsetTop;
  }

  #add(kind: string, ...content: (Node | string)[]): void {
    const message = create("div", { className: `message ${kind}` }, ...content);
    this.#log.append(message);
    if (this.#log.children.length > mostMessages) this.#log.firstElementChild?.remove();
    this.setDark(this.#isDark);
    if (!this.#isPosting) {
      this.#latest = [];
      queueMicrotask(() => {
        this.#isPosting = false;
        this.showLatest();
      });
    }
    this.#isPosting = true;
    this.#latest.push(message);
  }
}
