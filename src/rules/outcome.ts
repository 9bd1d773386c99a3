/** Something to tell a player, in no language yet. A list reads as its items between commas. */
export type Text = string | number | Message | Text[];

export interface Message {
  key: string;
  vars?: Record<string, Text>;
}

export interface Refusal {
  ok: false;
  reason: Message;
}

export type Outcome<T> = { ok: true; value: T } | Refusal;

export const message = (key: string, vars?: Record<string, Text>): Message => (vars ? { key, vars } : { key });

/** The label of something in the game's data, such as the skill `might`. */
export const labelOf = (kind: string, id: string): Message => message(`${kind}-${id.toLowerCase()}`);

export const accept = <T>(value: T): Outcome<T> => ({ ok: true, value });

export const refuse = (key: string, vars?: Record<string, Text>): Refusal => ({
  ok: false,
  reason: message(key, vars),
});
