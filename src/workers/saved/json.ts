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

// A string, a number or a keyword, or else one mark of punctuation.
const TOKEN =
  /("(?:[ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")|(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)|[^ \t\r\n]/g;

/** Where broken JSON first goes wrong. Browsers word this differently, and some leave the place out. */
export function faultIn(json: string): { line: number; column: number } {
  const closers: string[] = [];
  // The tokens that may come next: k is a key, s a string and v any other plain value.
  let allowed = "sv{[";
  let offset = json.trimEnd().length;
  for (const { 0: text, 1: string, 2: plain, index } of json.matchAll(TOKEN)) {
    const mark = /[{}[\]:,]/.test(text) ? text : "?";
    const token = string ? (allowed.includes("k") ? "k" : "s") : plain ? "v" : mark;
    if (!allowed.includes(token)) {
      offset = index;
      break;
    }
    if (token === "{" || token === "[") closers.unshift(token === "{" ? "}" : "]");
    if (token === closers[0]) closers.shift();
    const follows: Record<string, string> = {
      "{": "k}",
      "[": "sv{[]",
      k: ":",
      ":": "sv{[",
      ",": closers[0] === "}" ? "k" : "sv{[",
    };
    allowed = follows[token] ?? (closers.length ? `,${closers[0]}` : "");
  }
  const lines = json.slice(0, offset).split("\n");
  return { line: lines.length, column: (lines.pop() as string).length + 1 };
}
