export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Parses JSON, or gives undefined. */
export function parseOr(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function parseObject(text: string): Record<string, unknown> {
  const value = parseOr(text);
  return isObject(value) ? value : {};
}

/** The size of text as UTF-8. Each half of a surrogate pair takes two bytes. */
export const byteLength = (text: string): number =>
  text.replace(/[\u0800-\ud7ff\ue000-\uffff]/g, "...").replace(/[\u0080-\uffff]/g, "..").length;
