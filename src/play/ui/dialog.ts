import type { Choice } from "./choices.ts";
import { byId, create, messageOf, onSubmit } from "./elements.ts";

export interface Question {
  prompt: string;
  /** The label of the button that answers. */
  accept: string;
  /** Without it, the question takes only a yes or a no. */
  initial?: string;
  options?: Choice[];
  /** Throws to refuse an answer, which then stays in the dialog to be mended. */
  check?(answer: string): unknown;
}

let latest: Promise<unknown> = Promise.resolve();

function createField({ initial, options = [] }: Question): HTMLInputElement | HTMLSelectElement | undefined {
  if (initial === undefined) return undefined;
  const choices = options.map(({ label, value }) => create("option", { value }, label));
  const field = choices.length > 0 ? create("select", {}, ...choices) : create("input", { value: initial });
  field.className = "play-control";
  field.setAttribute("aria-labelledby", "dialog-title");
  // Enter answers from a list too, so that a roll with several queries needs no mouse.
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || choices.length === 0) return;
    event.preventDefault();
    field.form?.requestSubmit();
  };
  return field;
}

function show(question: Question): Promise<string | null> {
  const dialog = byId<HTMLDialogElement>("dialog");
  const field = createField(question);
  byId("dialog-title").textContent = question.prompt || "Value";
  byId("dialog-accept").textContent = question.accept;
  byId("dialog-field").replaceChildren(field ?? "");
  byId("dialog-problem").replaceChildren();
  return new Promise((resolve) => {
    let answer: string | null = null;
    onSubmit("dialog-form", () => {
      try {
        question.check?.(field?.value ?? "");
        answer = field?.value ?? "";
        dialog.close();
      } catch (error) {
        byId("dialog-problem").textContent = messageOf(error);
      }
    });
    byId("dialog-cancel").onclick = () => dialog.close();
    dialog.onclose = () => resolve(answer);
    dialog.showModal();
    if (field instanceof HTMLInputElement) field.select();
  });
}

/** Asks the player, after any question that is already open. Resolves to null if they cancel. */
export function ask(question: Question): Promise<string | null> {
  const answer = latest.then(() => show(question));
  latest = answer;
  return answer;
}
