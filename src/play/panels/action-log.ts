import type { Cause } from "../../harness/host/scheduler.ts";
import { button, counted, create, shortened } from "../ui/elements.ts";

const linesAtOnce = 200;
const mostLines = 20_000;
const longestLine = 2000;

export interface LogLine {
  kind: "call" | "change" | "log" | "error";
  cause: Cause;
  /** Called only when the line is shown. */
  text(): string;
  /** The attribute that changed. */
  attribute?: string;
}

const classNames = { call: "", change: "play-changed", log: "play-logged", error: "play-failed" };

function describeCause({ event, line }: Cause): string {
  if (event) return line === undefined ? `on ${event}` : `on ${event}, handler at line ${line}`;
  return line === undefined ? "" : `at line ${line}`;
}

/** One thing that the player did, and all that followed from it. */
export class ActionLog {
  readonly element: HTMLDetailsElement;
  readonly #tally = create("span", { className: "play-tally" });
  readonly #list = create("ol");
  readonly #lines: LogLine[] = [];
  readonly #counts = { call: 0, change: 0, log: 0, error: 0 };
  #wanted = "";
  #shown = linesAtOnce;
  #isStale = false;

  constructor(description: string) {
    const summary = create("summary", {}, create("span", {}, shortened(description, 120)), this.#tally);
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

  /** Shows only the changes to attributes whose names hold this lower-case text, or with no text everything. */
  filter(wanted: string): void {
    this.#wanted = wanted;
    this.element.open = wanted !== "";
    this.#render();
  }

  #render(): void {
    this.#isStale = false;
    const { call, error } = this.#counts;
    this.#tally.textContent = counted(call, "call") + (error > 0 ? `, ${counted(error, "error")}` : "");
    this.#tally.classList.toggle("play-failed", error > 0);
    const wanted = this.#wanted;
    const lines = wanted ? this.#lines.filter((line) => line.attribute?.toLowerCase().includes(wanted)) : this.#lines;
    this.element.hidden = wanted !== "" && lines.length === 0;
    if (this.element.open) this.#list.replaceChildren(...this.#items(lines), ...this.#ending(lines));
  }

  #items(lines: LogLine[]): HTMLElement[] {
    let heading = "";
    return lines
      .filter(({ kind }, place) => place < this.#shown || (kind === "error" && this.#counts.error <= linesAtOnce))
      .flatMap(({ kind, cause, text }) => {
        const item = create("li", { className: classNames[kind] }, shortened(text(), longestLine));
        if (describeCause(cause) === heading) return [item];
        heading = describeCause(cause);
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
