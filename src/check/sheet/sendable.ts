import type { Subject } from "./subject.ts";

const writtenKey = /(?:\{|&#123;|&lbrace;)\s*([^={}|;]+?)\s*(?:=|&#61;|\}\})/g;
/** As in `{{@{kind}=1}}` and `{{roll@{count}=1}}`. */
const keyWithCall = /\{\{([^={}]*)[@?]\{/g;
/** As in `{{roll${n}=` and `"{{" + key`. */
const keyBuiltInCode = /\{\{[\w-]*(?:\$\{|["'])/;

/** Tells whether any roll could send a key: its text has the key, or an attribute or the worker could put it together. */
export function sendable({ markup, names }: Subject): (key: string) => boolean {
  const values = [...markup.buttons, ...markup.controls].map(({ value = "" }) => value);
  const text = [...values, ...markup.controls.flatMap(({ options }) => options)].join("\n");
  const written = new Set(Array.from(text.matchAll(writtenKey), ([, key]) => key));
  const starts = [...new Set(Array.from(text.matchAll(keyWithCall), ([, start = ""]) => start))];
  const words = new Set(starts.length > 0 ? text.match(/[\w-]+/g) : []);
  const isInHtml = (key: string) =>
    written.has(key) || words.has(key) || starts.some((start) => start && key.startsWith(start));

  const code = names.code();
  const hasParts = (key: string) =>
    /[\d_-]/.test(key) && (key.toLowerCase().match(/[a-z]+/g) ?? []).every((word) => code.includes(word));
  const isInCode = (key: string) =>
    /\{\{|startroll/.test(code) && (names.inCode(key) || (keyBuiltInCode.test(code) && hasParts(key)));
  return (key) => isInHtml(key) || isInCode(key);
}
