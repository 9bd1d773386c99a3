import { byId, create, onSubmit } from "./elements.ts";

export interface Question {
  prompt: string;
  /** The label of the button that answers. */
  accept: string;
  /** Without it, the question takes only a yes or a no. */
  initial?: string;
  options?: { label: string; value: string }[];
}

let turn: Promise<unknown> = Promise.resolve();

function createField({ initial, options = [] }: Question): HTMLInputElement | HTMLSelectElement | undefined {
  if (initial === undefined) return undefined;
  const choices = options.map(({ label, value }) => create("option", { value }, label));
  const field = choices.length > 0 ? create("select", {}, ...choices) : create("input", { value: initial });
  field.className = "play-control";
  field.setAttribute("aria-labelledby", "dialog-title");
  return field;
}

function show(question: Question): Promise<string | null> {
  const dialog = byId<HTMLDialogElement>("dialog");
  const field = createField(question);
  byId("dialog-title").textContent = question.prompt || "Value";
  byId("dialog-accept").textContent = question.accept;
  byId("dialog-field").replaceChildren(field ?? "");
  return new Promise((resolve) => {
    let answer: string | null = null;
    onSubmit("dialog-form", () => {
      answer = field?.value ?? "";
      dialog.close();
    });
    byId("dialog-cancel").onclick = () => dialog.close();
    dialog.onclose = () => resolve(answer);
    dialog.showModal();
    if (field instanceof HTMLInputElement) field.select();
  });
}

/** Asks the player, after any question that is already open. Resolves to null if they cancel. */
export function ask(question: Question): Promise<string | null> {
  const answer = turn.then(() => show(question));
  turn = answer;
  return answer;
}
