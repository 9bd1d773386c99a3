import { create } from "./elements.ts";

export interface Choice {
  label: string;
  value: string;
}

/** Fills a group with radio buttons, so that any choice is one click or a few arrow keys away. */
export function showChoices(group: HTMLElement, choices: Choice[], chosen: string, choose: (value: string) => void) {
  const radios = () => [...group.querySelectorAll("input")];
  const isChanged = radios().find(({ checked }) => checked)?.value !== chosen;
  // Drawn anew only when they differ, or the one that is being pressed would lose its click and its focus.
  if (
    radios()
      .map(({ value }) => value)
      .join() !== choices.map(({ value }) => value).join()
  ) {
    const radioFor = (value: string) => create("input", { type: "radio", name: `play-${group.id}`, value });
    group.replaceChildren(...choices.map(({ value }) => create("label", {}, radioFor(value), create("span"))));
  }
  for (const [place, radio] of radios().entries()) {
    const [text, label = ""] = [radio.nextElementSibling as HTMLElement, choices[place]?.label];
    if (text.textContent !== label) Object.assign(text, { textContent: label, title: label });
    radio.checked = radio.value === chosen;
    radio.onchange = () => choose(radio.value);
    if (radio.checked && isChanged) requestAnimationFrame(() => radio.scrollIntoView({ block: "nearest" }));
  }
}
