import type { SheetError } from "../../harness/api.ts";
import type { TreeElement } from "../../roll20/markup/index.ts";
import type { Spot } from "./finding.ts";

/** A sheet's text for a message: quoted, cut short, and with line breaks and control characters spelt out. */
export const quoted = (text: string): string => JSON.stringify(text.length > 100 ? `${text.slice(0, 97)}...` : text);

/** An error's message without its line, so that a finding reads the same after the sheet is edited above it. */
export const causeOf = ({ message }: SheetError): string =>
  message
    .replace(/ \(line \d+ of the sheet's HTML\)$/, "")
    .replace(/\s+/g, " ")
    .replace(/\.$/, "")
    .slice(0, 300);

export const spotOf = ({ sourceCodeLocation: place }: TreeElement): Spot => ({
  line: place?.startLine ?? 1,
  column: place?.startCol,
});

/** What a failed calculation leaves in a text. */
export const badValue = /\b(?:NaN|undefined)\b|\[object Object\]|^-?Infinity$/;

export const isRelative = (address: string): boolean => /^(?![a-z]+:|\/)[^#{}@]+\.[a-z\d]{3,5}$/i.test(address.trim());

export const lostAddress = (address: string): string =>
  `The address ${quoted(address)} is relative, so nothing loads from it: Roll20 serves no file of the sheet's folder. Give a full https address.`;
