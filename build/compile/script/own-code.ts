// Reads an author's own TypeScript as text, for what running it cannot tell.
import { dirname, join, resolve } from "node:path";
import { didYouMean } from "../../../src/harness/nearest.ts";
import type { BuildFault } from "../../project/build-error.ts";
import { statOf } from "../../project/files.ts";
import { readText } from "../../project/text.ts";
import type { Words } from "../languages.ts";
import { isAuthors } from "./authors.ts";
import type { Bundle } from "./script.ts";

/** Every match in the author's files, but for lines of comment: what its first group caught, and where. */
function matchesIn(files: string[], pattern: RegExp): { file: string; line: number; text: string }[] {
  const inLine = (code: string) => (/^\s*(\/\/|\/?\*)/.test(code) ? [] : [...code.matchAll(pattern)]);
  return files.filter(isAuthors).flatMap((file) => {
    const lines = readText(file).split("\n");
    return lines.flatMap((code, index) => inLine(code).map(([, text = ""]) => ({ file, line: index + 1, text })));
  });
}

/** The author's files that the script rests on. A bundler never opens one from which only types are imported. */
export function filesBehind({ inputs }: Bundle): string[] {
  const files = new Set(inputs.filter(isAuthors));
  for (const importer of files) {
    for (const { text } of matchesIn([importer], /\bfrom\s*["'](\.[^"']*)["']/g)) {
      const path = resolve(dirname(importer), text);
      const candidates = [path, `${path.replace(/\.js$/, "")}.ts`, join(path, "index.ts")];
      const file = candidates.find((each) => statOf(each)?.isFile());
      if (file) files.add(file);
    }
  }
  return [...files];
}

/** For a fault with no trace of its own: where the author wrote the first name that it quotes. */
export function atMention(cause: string, { file, inputs }: Bundle): BuildFault {
  const name = /"([\w-]+)"/.exec(cause)?.[1];
  const mentions = name ? matchesIn(inputs, new RegExp(`["'\`]${name}["'\`]`, "gi")) : [];
  const place = mentions[0] ?? matchesIn([file], /export default/g)[0];
  return { file: place?.file ?? file, line: place?.line, cause };
}

/** The bundler numbers a name that another file uses too. This gives each in a message back as the author wrote it. */
export function inOwnNames(message: string, { inputs }: Bundle): string {
  const names = new Set(matchesIn(inputs, /([\w$]+)/g).map(({ text }) => text));
  return message.replace(/\b([a-z_][\w$]*?)\d+(?=[.[(]| is not |' before )/gi, (whole, name) =>
    names.has(name) && !names.has(whole) ? name : whole,
  );
}

/** The beginnings of strings that the author's code puts together as it runs. */
export const startsOfStrings = ({ inputs }: Bundle): string[] =>
  matchesIn(inputs, /["'`]([\w-]+)(?:\$\{|["']\s*\+)/g).map(({ text }) => text);

/** A function says its words only in play, where a key that is lacking would show as it is. */
export function lackingWords({ inputs }: Bundle, words: Words): BuildFault[] {
  return matchesIn(inputs, /(?<![\w.])word\(\s*["']([\w-]+)["']\s*[,)]/g)
    .filter(({ text }) => !words.has(text))
    .map(({ file, line, text }) => ({
      file,
      line,
      cause: `lang/en.json has no key "${text}", so players would see the key.${didYouMean(text, words.keys())}`,
    }));
}
