import type { Call, LogEntry, SheetError } from "../harness/api.ts";
import { byId, counted, create } from "./elements.ts";

const mostActions = 50;
const mostLines = 200;
const longestLine = 2000;

interface Action {
  calls: number;
  errors: number;
  noted: number;
  /** Written out only when the action is unfolded. */
  lines: { className: string; text(): string }[];
  render(): void;
}

function describeCall({ name, args }: Call): string {
  try {
    return `${name}(${args.map((arg) => JSON.stringify(arg, null, 1)?.replace(/\n */g, " ")).join(", ")})`;
  } catch {
    return `${name}(…)`;
  }
}

/** The player's actions, latest first, each with the calls, logs and errors that followed it. */
export class ActivityPanel {
  readonly #list = byId("activity");
  #action: Action | undefined;
  #errors = 0;

  constructor() {
    byId("clear-activity").onclick = () => {
      this.#list.replaceChildren();
      this.#action = undefined;
      this.#countErrors(0);
    };
  }

  begin(description: string): Action {
    const tally = create("span", { className: "play-tally" });
    const lines = create("ol");
    const summary = create("summary", {}, create("span", {}, description), tally);
    const details = create("details", { className: "play-action", ontoggle: () => action.render() }, summary, lines);
    const action: Action = {
      calls: 0,
      errors: 0,
      noted: 0,
      lines: [],
      render() {
        const errors = this.errors > 0 ? `, ${counted(this.errors, "error")}` : "";
        tally.textContent = counted(this.calls, "call") + errors;
        tally.classList.toggle("play-failed", this.errors > 0);
        for (const { className, text } of details.open ? this.lines.splice(0) : []) {
          lines.append(create("li", { className }, text().slice(0, longestLine)));
        }
      },
    };
    action.render();
    this.#list.prepend(details);
    if (this.#list.children.length > mostActions) this.#list.lastElementChild?.remove();
    this.#action = action;
    return action;
  }

  call(call: Call): void {
    this.#note("", () => describeCall(call), "calls");
  }

  log({ text }: LogEntry): void {
    this.#note("play-logged", () => text);
  }

  error({ message }: SheetError): void {
    this.#note("play-failed", () => message, "errors");
    this.#countErrors(this.#errors + 1);
  }

  #note(className: string, text: () => string, tally?: "calls" | "errors"): void {
    const action = this.#action ?? this.begin("a timer");
    if (tally) action[tally]++;
    // An error is listed even after a flood of calls.
    if ((tally === "errors" ? action.errors : ++action.noted) <= mostLines) action.lines.push({ className, text });
    action.render();
  }

  #countErrors(count: number): void {
    this.#errors = count;
    Object.assign(byId("error-count"), { hidden: count === 0, textContent: counted(count, "error") });
  }
}
