import { button, counted, create, shortened } from "../ui/elements.ts";

const linesAtOnce = 200;
const mostLines = 20_000;
const longestLine = 2000;

/** A character, by the name that it had at the time. */
export interface Owner {
  id: string;
  name: string;
}

export interface LogLine {
  kind: "call" | "change" | "log" | "error";
  /** The handler, derivation or action that it came from. */
  cause: string;
  /** Called only when the line is shown. */
  text(): string;
  /** What changed. */
  attribute?: { name: string; owner: Owner } | undefined;
}

export interface LogFilter {
  /** Leaves only the changes to these attributes. */
  names?: ((name: string) => boolean) | undefined;
  /** Leaves only what this character did, or what was done to it. */
  character?: string | undefined;
}

const classNames = { call: "", change: "play-changed", log: "play-logged", error: "play-failed" };

/** One thing that the player did, and all that followed from it. */
export class ActionLog {
  readonly element: HTMLDetailsElement;
  readonly #tally = create("span", { className: "play-tally" });
  readonly #list = create("ol");
  readonly #lines: LogLine[] = [];
  readonly #counts = { call: 0, change: 0, log: 0, error: 0 };
  readonly #owner: Owner | undefined;
  #filter: LogFilter = {};
  #shown = linesAtOnce;
  #isStale = false;

  constructor(description: string, owner?: Owner) {
    this.#owner = owner;
    const who = owner ? create("b", {}, `${shortened(owner.name, 40)}: `) : "";
    const summary = create("summary", {}, create("span", {}, who, shortened(description, 120)), this.#tally);
    this.element = create("details", { className: "play-action", ontoggle: () => this.#render() }, summary, this.#list);
    this.#render();
  }

  add(line: LogLine): void {
    this.#counts[line.kind]++;
    // An error is listed even after a flood of calls.
    if ((line.kind === "error" ? this.#counts.error : this.#lines.length) < mostLines) this.#lines.push(line);
    if (!this.#isStale) queueMicrotask(() => this.#render());
    this.#isStale = true;
  }

  filter(filter: LogFilter): void {
    this.#filter = filter;
    this.element.open = filter.names !== undefined;
    this.#render();
  }

  #render(): void {
    this.#isStale = false;
    const { call, error } = this.#counts;
    this.#tally.textContent = counted(call, "call") + (error > 0 ? `, ${counted(error, "error")}` : "");
    this.#tally.classList.toggle("play-failed", error > 0);
    const { names, character } = this.#filter;
    const concerns = (owner: Owner | undefined) => !character || owner?.id === character;
    const isWanted = ({ attribute }: LogLine) =>
      attribute ? concerns(attribute.owner) && (names?.(attribute.name) ?? true) : !names && concerns(this.#owner);
    const lines = names || character ? this.#lines.filter(isWanted) : this.#lines;
    this.element.hidden = lines.length === 0 && (names !== undefined || !concerns(this.#owner));
    if (this.element.open) this.#list.replaceChildren(...this.#items(lines), ...this.#ending(lines));
  }

  #items(lines: LogLine[]): HTMLElement[] {
    let heading = "";
    return lines
      .filter(({ kind }, place) => place < this.#shown || (kind === "error" && this.#counts.error <= linesAtOnce))
      .flatMap(({ kind, cause, text, attribute }) => {
        const whose = attribute && attribute.owner.id !== this.#owner?.id ? `${attribute.owner.name}'s ` : "";
        const item = create("li", { className: classNames[kind] }, shortened(whose + text(), longestLine));
        if (cause === heading) return [item];
        heading = cause;
        return [create("li", { className: "play-cause" }, heading || "outside any handler"), item];
      });
  }

  /** Says what is left out. */
  #ending(lines: LogLine[]): HTMLElement[] {
    const waiting = lines.length - this.#shown;
    const lost = Object.values(this.#counts).reduce((sum, count) => sum + count) - this.#lines.length;
    const showMore = () => {
      this.#shown *= 2;
      this.#render();
      (this.#list.querySelector("button") ?? this.element.querySelector("summary"))?.focus({ preventScroll: true });
    };
    return [
      ...(waiting > 0 ? [create("li", {}, `${counted(waiting, "more line")} `, button("Show more", showMore))] : []),
      ...(lost > 0 ? [create("li", {}, `${counted(lost, "line")} past the first ${mostLines} were not kept.`)] : []),
    ];
  }
}
