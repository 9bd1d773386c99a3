// Reads drawn markup as Roll20 does, to tell what it holds and where more can go.
import type { Token } from "parse5";
import { type Contents, findControls, sectionInClass } from "../../../src/roll20/markup/controls.ts";
import {
  attributeOf,
  columnOf,
  elementsIn,
  lineOf,
  type Markup,
  readMarkup,
  type Scope,
  type TreeElement,
} from "../../../src/roll20/markup/index.ts";
import type { Origin } from "../../project/origin.ts";
import { type Edit, lineStartsIn, type Traced } from "./traced.ts";

/** One of the fieldsets that show a section. */
export interface Rows extends Contents {
  /** The offset at which more can go into a row. */
  end: number;
}

export interface Place {
  line: number;
  column: number;
}

const AMPERSAND = "&amp;";

const editableIn = ({ controls }: Rows): number => controls.filter(({ editable }) => editable).length;

export class Outline {
  readonly read: Markup;
  readonly elements: TreeElement[];
  private readonly fieldsets: { name: string; element: TreeElement }[];
  private readonly lines: string[];
  private readonly lineStarts: number[];

  constructor(readonly markup: Traced) {
    this.read = readMarkup(markup.text);
    this.elements = [...elementsIn(this.read.tree)];
    this.fieldsets = this.elements.flatMap((element) => {
      const name = element.tagName === "fieldset" && sectionInClass(attributeOf(element, "class") ?? "");
      return name ? [{ name: name.toLowerCase(), element }] : [];
    });
    this.lines = this.read.body.split("\n");
    this.lineStarts = lineStartsIn(markup.text);
  }

  /** The offset of a place in what was read, where `<a/>` has become `<a></a>`, and some `&` have become `&amp;`. */
  offsetOf(line: number, column: number): number {
    const { text } = this.markup;
    const read = this.lines[line - 1] ?? "";
    let offset = this.lineStarts[line - 1] ?? 0;
    for (let index = 0; index < column - 1; index++, offset++) {
      if (read.startsWith(AMPERSAND, index) && !text.startsWith(AMPERSAND, offset)) index += AMPERSAND.length - 1;
      else if (read[index] === ">" && text[offset] === "/") {
        index = read.indexOf(">", index + 1);
        offset++;
      }
    }
    return offset;
  }

  originOf({ line, column }: Place): Origin | undefined {
    return this.markup.originAt(this.offsetOf(line, column));
  }

  /** Where more can go into an element: at its end, or at its start if it has no end tag. */
  endOf({ sourceCodeLocation: at }: TreeElement): number {
    if (at?.endTag) return this.offsetOf(at.endTag.startLine, at.endTag.startCol);
    return this.offsetOf(at?.startTag?.endLine ?? 1, at?.startTag?.endCol ?? 1);
  }

  /** What the markup holds in a section, or else outside rows. */
  scopeOf(section: { name: string } | undefined): Scope | undefined {
    return section ? this.read.sections.get(section.name.toLowerCase()) : this.read.top;
  }

  /** The edit that gives an element's attribute a value, which is escaped already. A new one follows its `name`. */
  setting({ line, column }: Place, attribute: string, value: string): Edit {
    const element = this.elements.find((each) => lineOf(each) === line && columnOf(each) === column);
    const spans = element?.sourceCodeLocation?.attrs ?? {};
    const { startLine, startCol, endLine, endCol } = (spans[attribute] ?? spans.name) as Token.Location;
    const end = this.offsetOf(endLine, endCol);
    const text = `${attribute}="${value}"`;
    return spans[attribute]
      ? { start: this.offsetOf(startLine, startCol), end, text }
      : { start: end, text: ` ${text}` };
  }

  outsideRows(): TreeElement[] {
    const inRows = new Set(this.fieldsets.flatMap(({ element }) => [...elementsIn(element)]));
    return this.elements.filter((element) => !inRows.has(element));
  }

  /** Where more can go outside rows: at the end, unless that lies in a section which is never closed. */
  get end(): number {
    const isOpen = this.fieldsets.some(({ element }) => !element.sourceCodeLocation?.endTag);
    return isOpen ? 0 : this.markup.text.length;
  }

  /** The fieldsets of a section. The one in which a player can change most comes first. */
  rowsOf(section: string): Rows[] {
    return this.fieldsets
      .filter(({ name }) => name === section.toLowerCase())
      .map(({ element }) => ({ ...findControls(element), end: this.endOf(element) }))
      .sort((one, other) => editableIn(other) - editableIn(one));
  }
}
