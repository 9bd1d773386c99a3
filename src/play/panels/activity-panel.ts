import { byId, counted, create } from "../ui/elements.ts";
import { ActionLog, type LogLine } from "./action-log.ts";

const mostActions = 100;

/** The player's actions, latest first, each with the events, calls, changes and errors that it led to. */
export class ActivityPanel {
  readonly #list = byId("activity");
  readonly #filter = byId<HTMLInputElement>("activity-filter");
  #actions: ActionLog[] = [];
  /** Takes what no action began: the script's top level, and its timers. */
  #background: ActionLog | undefined;
  #errors = 0;

  constructor() {
    this.#filter.oninput = () => {
      for (const action of this.#actions) action.filter(this.#wanted);
    };
    byId("clear-activity").onclick = () => {
      this.#list.replaceChildren();
      this.#actions = [];
      this.#countErrors(0);
    };
  }

  get #wanted(): string {
    return this.#filter.value.trim().toLowerCase();
  }

  begin(description: string): ActionLog {
    return this.#show(new ActionLog(description));
  }

  beginLoading(): void {
    this.#background = this.begin("load the worker");
  }

  add(line: LogLine): void {
    const action = line.cause.origin instanceof ActionLog ? line.cause.origin : this.#background;
    // A timer can outlast its action's place in the list.
    if (action && !action.element.isConnected) this.#show(action);
    action?.add(line);
    if (line.kind === "error") this.#countErrors(this.#errors + 1);
  }

  #show(action: ActionLog): ActionLog {
    if (this.#wanted) action.filter(this.#wanted);
    this.#list.prepend(action.element);
    if (this.#actions.push(action) <= mostActions) return action;
    this.#actions.shift()?.element.remove();
    if (!this.#list.querySelector(".play-hint")) {
      this.#list.append(create("p", { className: "play-hint" }, `Only the latest ${mostActions} actions are kept.`));
    }
    return action;
  }

  #countErrors(count: number): void {
    this.#errors = count;
    const ariaLabel = counted(count, "error");
    Object.assign(byId("error-count"), { hidden: count === 0, textContent: `${count}`, ariaLabel, title: ariaLabel });
  }
}
