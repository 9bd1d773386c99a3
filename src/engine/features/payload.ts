// What a button on a card carries: JSON in letters, digits and dashes, which chat leaves alone, after a checksum.

const MAX_LENGTH = 20_000;

function checksum(text: string): string {
  let sum = 7;
  for (let index = 0; index < text.length; index++) sum = (sum * 131 + text.charCodeAt(index)) % 2_147_483_647;
  return sum.toString(36);
}

/** `name` is the action's, so that one card's payload does not fit another button. */
export function pack(name: string, values: readonly (string | number)[]): string {
  const body = JSON.stringify(values).replace(/[^a-z\d]/g, (mark) => `-${mark.charCodeAt(0).toString(36)}-`);
  return `${checksum(name + body)}-${body}`;
}

/** Gives nothing for a payload that `pack` did not make. */
export function unpack(name: string, payload = ""): (string | number)[] | undefined {
  const [, sum, body = ""] = (payload.length <= MAX_LENGTH && /^([a-z\d]+)-(.*)$/.exec(payload.trim())) || [];
  if (sum !== checksum(name + body)) return undefined;
  try {
    const values = JSON.parse(body.replace(/-(\w+)-/g, (_, code) => String.fromCharCode(Number.parseInt(code, 36))));
    return Array.isArray(values) && values.every((each) => /string|number/.test(typeof each)) ? values : undefined;
  } catch {
    return undefined;
  }
}
