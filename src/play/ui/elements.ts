/** An element of the page's shell. */
export const byId = <Found extends HTMLElement = HTMLElement>(id: string): Found =>
  document.getElementById(id) as Found;

/** Text given as a child stays text. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function onSubmit(id: string, run: () => void): void {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    run();
  };
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const button = (label: string, onclick: () => void): HTMLButtonElement =>
  create("button", { type: "button", className: "play-button", onclick }, label);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const shortened = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most)}… (${text.length - most} more characters)` : text;

/** Does some work, and puts what it returns, or why it failed, on a panel's status line. */
export async function reportIn(id: string, work: () => (string | Node)[] | Promise<(string | Node)[]>): Promise<void> {
  try {
    byId(id).replaceChildren(...(await work()));
  } catch (error) {
    byId(id).replaceChildren(create("span", { className: "play-failed" }, messageOf(error)));
  }
}
