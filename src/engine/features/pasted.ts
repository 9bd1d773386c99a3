// Reads JSON as it comes out of a chat, a document or a web page.
import { byteLength, parseOr } from "../declare/json.ts";
import { type Refusal, refuse } from "../declare/results.ts";
import { word } from "../declare/text.ts";

const MAX_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;
const SPACE = /[\s\u200b-\u200d\u2060]/;

/** Blanks a code fence and the space around it. Blanking, not cutting, keeps the lines and columns of the text. */
function unfenced(text: string): string {
  let end = text.length;
  while (end > 0 && (SPACE.test(text.charAt(end - 1)) || "`~".includes(text.charAt(end - 1)))) end--;
  const start = /^[\s\u200b-\u200d\u2060]*(?:[`~]+[ \t]*[\w+#-]*)?/.exec(text)?.[0] ?? "";
  return (start.replace(/[^\n]/g, " ") + text.slice(start.length)).slice(0, end);
}

/** Mends the curly quotes and odd spaces that stand between the values. Within a value, they are the player's text. */
function straightened(json: string): string {
  let opener = "";
  let isEscaped = false;
  return json.replace(/./gs, (mark) => {
    const isCurly = "\u201c\u201d\u201e\u201f\u00ab\u00bb".includes(mark);
    if (!opener) {
      if (isCurly || mark === '"') opener = mark;
      return isCurly ? '"' : mark > "~" && SPACE.test(mark) ? " " : mark;
    }
    const isQuote = mark === '"' || (isCurly && opener !== '"');
    if (isQuote && !isEscaped) opener = "";
    isEscaped = mark === "\\" && !isEscaped;
    return isQuote ? '"' : mark;
  });
}

// A number or a keyword, or else one mark.
const TOKEN = /(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)|[^ \t\r\n]/g;
const STRING_PART = /[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y;

/** Where the string that opens before `start` ends, or nothing if it never does. */
function endOfString(json: string, start: number): number | undefined {
  let end = start;
  for (STRING_PART.lastIndex = end; STRING_PART.test(json); ) end = STRING_PART.lastIndex;
  return json[end] === '"' ? end + 1 : undefined;
}

/** Where JSON first goes wrong or too deep. Browsers word this differently, and some leave the place out. */
function faultIn(json: string): { offset: number; isTooDeep?: boolean; isOpen?: boolean } | undefined {
  const closers: string[] = [];
  // The tokens that may come next: k is a key, s a string and v any other plain value.
  let allowed = "sv{[";
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(json); match; match = TOKEN.exec(json)) {
    const { 0: text, 1: plain, index: offset } = match;
    const end = text === '"' ? endOfString(json, offset + 1) : undefined;
    const mark = /[{}[\]:,]/.test(text) ? text : "?";
    const token = end ? (allowed.includes("k") ? "k" : "s") : plain ? "v" : mark;
    if (!allowed.includes(token)) return { offset, isOpen: closers.length > 0 };
    if (end) TOKEN.lastIndex = end;
    if (token === "{" || token === "[") closers.unshift(token === "{" ? "}" : "]");
    if (closers.length > MAX_DEPTH) return { offset, isTooDeep: true };
    if (token === closers[0]) closers.shift();
    const afterComma = closers[0] === "}" ? "k" : "sv{[";
    const follows: Record<string, string> = { "{": "k}", "[": "sv{[]", k: ":", ":": "sv{[", ",": afterComma };
    allowed = follows[token] ?? (closers.length ? `,${closers[0]}` : "");
  }
  return allowed ? { offset: json.length, isOpen: true } : undefined;
}

export function parsePasted(text: string): { value: unknown } | Refusal {
  if (text.length > MAX_BYTES || byteLength(text) > MAX_BYTES) return refuse(word("import-too-big"));
  const bare = unfenced(text);
  if (!bare.trim()) return refuse(word("import-empty"));
  const json = parseOr(bare) === undefined ? straightened(bare) : bare;
  const fault = faultIn(json);
  if (!fault) return { value: JSON.parse(json) };

  // What is left is nothing, or the start of a string, a number or a keyword.
  const isCut = /^\s*("([^"\\\n]|\\.)*\\?|[-.a-z]{0,4})\s*$/.test(json.slice(fault.offset)) && /^\s*[{[]/.test(json);
  if (isCut && fault.isOpen) return refuse(word("import-cut"));
  const lines = json.slice(0, fault.offset).split("\n");
  const place = { line: lines.length, column: (lines.pop() as string).length + 1 };
  if (fault.isTooDeep) return refuse(word("import-too-deep", { ...place, max: MAX_DEPTH }));
  const hasCurly = /[\u2018-\u201f]/.test(bare.slice(Math.max(0, fault.offset - 1), fault.offset + 1));
  return refuse(word(hasCurly ? "import-curly" : "import-broken", place));
}
