const notFields = ["button", "submit", "reset", "image", "file", "color"];

/**
 * A browser takes roll and action buttons for submit buttons, so Enter in a field stores that field and then presses
 * the form's first one, unless it is disabled. This does the same where the browser would not: for a key that a test
 * sends, and for a row's fields, which we keep out of the form.
 */
export function submitOnEnter(form: HTMLFormElement, commit: (field: HTMLInputElement) => void): void {
  form.addEventListener("keydown", (event) => {
    const field = event.target as HTMLInputElement;
    const isInField = field.localName === "input" && !notFields.includes(field.type);
    if (event.key !== "Enter" || event.isComposing || !isInField || (event.isTrusted && field.form)) return;
    commit(field);
    const buttons = form.querySelectorAll<HTMLButtonElement | HTMLInputElement>("button, input[type=submit]");
    [...buttons].find(({ type }) => type === "submit")?.click();
    // Or a testing library would go on to submit the form in its own way.
    event.preventDefault();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
}
