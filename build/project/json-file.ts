import { findNodeAtLocation, getNodeValue, type Node, parse, parseTree } from "jsonc-parser";
import { jsonProblem } from "../../src/roll20/json.ts";
import { BuildError, type BuildFault } from "./build-error.ts";
import { lineAt, readText } from "./text.ts";

export type Path = (string | number)[];
export type Json = Record<string, unknown>;

const isObject = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Parses JSON as people write it, with comments and trailing commas. */
export function readJsonTree(file: string): { tree: Node; lineAt(offset: number): number } {
  const text = readText(file);
  const problem = jsonProblem(text, { lenient: true });
  if (problem)
    throw new BuildError([{ file, line: problem.line, cause: `This file cannot be read: ${problem.cause}.` }]);
  const tree = parseTree(text, [], { allowTrailingComma: true }) as Node;
  return { tree, lineAt: (offset) => lineAt(text, offset) };
}

/** As much of an object as can be read, for JSON whose faults are the checker's to report. */
export function readLeniently(text: string): Json {
  try {
    return Object(parse(text));
  } catch {
    return {};
  }
}

/** A JSON object, which knows the line of each key. */
export class JsonFile {
  readonly value: Json;
  /** Keys that would be lost without a word, such as one that is given twice. */
  readonly lostKeys: BuildFault[] = [];
  private readonly lineAt: (offset: number) => number;
  private readonly tree: Node;

  constructor(readonly file: string) {
    const { tree, lineAt } = readJsonTree(file);
    if (tree.type !== "object")
      throw new BuildError([{ file, line: 1, cause: "Expected one object, between { and }." }]);
    this.tree = tree;
    this.lineAt = lineAt;
    this.value = getNodeValue(tree);
    this.findLostKeys(tree, []);
  }

  has(path: Path): boolean {
    return findNodeAtLocation(this.tree, path) !== undefined;
  }

  /** A fault at a path, on the line of as much of that path as the file has. */
  fault(path: Path, cause: string): BuildFault {
    const nodes = path.map((_, cut) => findNodeAtLocation(this.tree, path.slice(0, path.length - cut)));
    const { offset } = nodes.find(Boolean) ?? this.tree;
    return { file: this.file, line: this.lineAt(offset), cause: `${path.join(".")}: ${cause}` };
  }

  private findLostKeys(object: Node, path: Path): void {
    const seen = new Set<string>();
    for (const { children: [key, value] = [], offset } of object.children ?? []) {
      const name: string = key?.value;
      const isReserved = ["__proto__", "constructor", "prototype"].includes(name);
      const cause = isReserved ? "JavaScript reserves that name. Choose another." : "It is given twice. Remove one.";
      if (isReserved || seen.has(name))
        this.lostKeys.push({ ...this.fault([...path, name], cause), line: this.lineAt(offset) });
      seen.add(name);
      if (value?.type === "object") this.findLostKeys(value, [...path, name]);
    }
  }
}

/** Lays one JSON value over another, key by key. `null` removes a key, and a list replaces a list whole. */
export function mergeJson(under: unknown, over: unknown): unknown {
  if (!isObject(over)) return over;
  const merged = new Map(Object.entries(isObject(under) ? under : {}));
  for (const [key, value] of Object.entries(over)) {
    if (value === null) merged.delete(key);
    else merged.set(key, mergeJson(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}
