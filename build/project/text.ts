// Turns a file into text, or says why it cannot be trusted.
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { UsageError } from "./command.ts";
import { statOf } from "./files.ts";

const MAX_BYTES = 20 * 1024 * 1024;

/** Libraries that guess from statistics garble a few accented words among ASCII, which is what a sheet's files are. */
const encodingOf = (bytes: Buffer) =>
  bytes.subarray(0, 16).includes(0) ? "utf-16" : isUtf8(bytes) ? "utf-8" : "cp1252";

const LETTER = "[À-ÿ]";
const SYMBOL = String.raw`[^\0-\x7fÀ-ÿ]`;
const CLOSING_MARKS = String.raw`[\xa0«»‘’“”…–—®™°²³·•]+(?![^\0-\x7f])`;

/** What other encodings look like when they are read as Windows-1252, and no language written in that one does. */
const GARBLED = new RegExp(
  [
    // UTF-8, as in "CafÃ©", but not the end of „Spaß“.
    `[ÂÃâ]${SYMBOL}|${LETTER}(?!${CLOSING_MARKS})${SYMBOL}`,
    // A word of another alphabet, as in "Ñèëà".
    `(?<![A-Za-zÀ-ÿ])${LETTER}{3}(?![A-Za-z])|${LETTER}{5}|[¨¸]${LETTER}`,
    // Polish, as in "Si³a", and a byte that stands for nothing.
    "[A-Za-z][¹³¼¾¿¯£¥±¶][a-z]|\ufffd",
  ].join("|"),
);

function bytesOf(path: string): Buffer {
  const stats = statOf(path);
  if (!stats?.isFile()) throw new UsageError(existsSync(path) ? `${path} is not a file.` : `There is no file ${path}.`);
  if (stats.size > MAX_BYTES) throw new UsageError(`${path} is over 20 MB, which is too large for a sheet.`);
  return readFileSync(path);
}

export const isUtf8File = (path: string): boolean => encodingOf(bytesOf(path)) === "utf-8";

export const withLf = (text: string): string => text.replaceAll("\r\n", "\n");

export const lineAt = (text: string, offset = text.length): number => text.slice(0, offset).split("\n").length;

/** The line that `index` is on, and the words around it. */
function placeIn(text: string, index: number): { line: number; words: string } {
  const lines = text.slice(0, index).split("\n");
  const words = `${lines.at(-1)?.slice(-15)}${text.slice(index, index + 25).split(/\r?\n/)[0]}`.trim();
  return { line: lines.length, words };
}

/** Reads text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, or Windows-1252. */
export function readText(path: string): string {
  const bytes = bytesOf(path);
  const encoding = encodingOf(bytes);
  const text = iconv.decode(bytes, encoding).replace(/\r(?!\n)/g, "\n");
  const controls = text.match(/[^\t\n\f\r -\uffff]/g)?.length ?? 0;
  if (text.includes("\0") || controls > 8 + text.length / 100) {
    throw new UsageError(`${path} is a binary file, not text.`);
  }
  if (encoding === "cp1252" && GARBLED.test(text)) {
    const asUtf8 = bytes.toString();
    const { line, words } = placeIn(asUtf8, asUtf8.indexOf("\ufffd"));
    throw new UsageError(
      `${path}:${line}: Its encoding is not UTF-8, at "${words}", and read as Windows-1252 it is garbled. ` +
        "Save the file as UTF-8, and type again any character that then looks wrong.",
    );
  }
  return text;
}

/** For a file that must stop nothing, such as a translator's. One in a doubtful encoding is read as Roll20 would. */
export function readAnyText(path: string): string {
  try {
    return readText(path);
  } catch {
    return readFileSync(path, "utf8");
  }
}

/** Czech or Turkish can pass for Windows-1252, so an author is shown how such a file was read. */
export function encodingDoubt(path: string, advice = "Save it as UTF-8."): { line: number; cause: string } | undefined {
  if (encodingOf(bytesOf(path)) !== "cp1252") return undefined;
  const text = readText(path);
  const { line, words } = placeIn(text, text.search(/[\x80-\uffff]/));
  return { line, cause: `Its encoding is not UTF-8, so it was read as Windows-1252: "${words}". ${advice}` };
}
