import type { Character } from "../../harness/host/character.ts";
import { type Choice, showChoices } from "../ui/choices.ts";
import { byId, counted, create } from "../ui/elements.ts";
import { ActionLog, type LogFilter, type LogLine } from "./action-log.ts";
import { namesLike } from "./attribute-name.ts";

const mostActions = 100;

/** The player's actions, latest first, each with the events, calls, changes and errors that it led to. */
export class ActivityPanel {
  readonly #list = byId("activity");
  #filter: LogFilter = {};
  #actions: ActionLog[] = [];
  /** Takes what no action began: the script's top level, and its timers. */
  #background: ActionLog | undefined;
  #errors = 0;

  constructor(openCharacter: () => Character) {
    const box = byId<HTMLInputElement>("activity-filter");
    box.oninput = () => this.#narrow({ names: box.value.trim() ? namesLike(box.value, openCharacter()) : undefined });
    byId("clear-activity").onclick = () => {
      this.#list.replaceChildren();
      this.#actions = [];
      this.#countErrors(0);
    };
  }

  /** Offers each character's activity apart, once there are two. */
  showCharacters(characters: Choice[]): void {
    const group = byId("activity-characters");
    group.hidden = characters.length < 2;
    const { character = "" } = this.#filter;
    if (character && (group.hidden || !characters.some(({ value }) => value === character))) {
      this.#narrow({ character: undefined });
    }
    const choices = [{ value: "", label: "Everyone" }, ...characters];
    showChoices(group, choices, this.#filter.character ?? "", (id) => this.#narrow({ character: id }));
  }

  #narrow(change: LogFilter): void {
    this.#filter = { ...this.#filter, ...change };
    for (const action of this.#actions) action.filter(this.#filter);
  }

  begin(description: string, { id, name }: Character): ActionLog {
    return this.#show(new ActionLog(description, { id, name }));
  }

  beginLoading(): void {
    this.#background = this.#show(new ActionLog("load the worker"));
  }

  /** `origin` is what `begin` gave for the action that led to it. */
  add(line: LogLine, origin: unknown): void {
    const action = origin instanceof ActionLog ? origin : this.#background;
    // A timer can outlast its action's place in the list.
    if (action && !action.element.isConnected) this.#show(action);
    action?.add(line);
    if (line.kind === "error") this.#countErrors(this.#errors + 1);
  }

  #show(action: ActionLog): ActionLog {
    action.filter(this.#filter);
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
