// Checks game.json against its schema, and keeps what is sound so that later checks can report in the same run.
import * as v from "valibot";
import { isObject } from "../../src/engine/declare/json.ts";
import { didYouMean } from "../../src/harness/nearest.ts";
import type { Json, Path } from "../project/json-file.ts";
import { type GameFile, gameSchema } from "./schema.ts";

export interface Mistake {
  path: Path;
  cause: string;
}

interface Shape {
  entries?: Record<string, Shape>;
  value?: Shape;
  /** What an optional key holds. */
  wrapped?: Shape;
}

function shapeAt(shape: Shape, key: string | number): Shape {
  const inner = shape.entries?.[key] ?? shape.value ?? {};
  return inner.wrapped ?? inner;
}

const keysAt = (path: Path): string[] => Object.keys(path.reduce(shapeAt, gameSchema as Shape).entries ?? {});

function mistakesIn(data: Json): Mistake[] {
  const { issues = [] } = v.safeParse(gameSchema, data, { abortPipeEarly: true });
  return issues.map(({ type, input, message, path: items = [] }) => {
    const path = items.map(({ key }) => key as string);
    if (type === "never") {
      const advice = didYouMean(`${path.at(-1)}`, keysAt(path.slice(0, -1)), { always: true });
      return { path, cause: `This key is unknown.${advice}` };
    }
    return { path, cause: input === undefined ? "This key is missing. Add it." : message };
  });
}

const valueAt = (data: unknown, path: Path): unknown =>
  path.reduce((value, key) => (isObject(value) ? value[key] : undefined), data);

/** Puts our own value where a mistake is, or else takes the key out. */
function mend(data: Json, ours: Json, path: Path): void {
  const holder = valueAt(data, path.slice(0, -1));
  const key = `${path.at(-1)}`;
  const fallback = valueAt(ours, path);
  if (!isObject(holder)) mend(data, ours, path.slice(0, -1));
  else if (fallback === undefined) delete holder[key];
  else holder[key] = structuredClone(fallback);
}

/** Valibot takes a list for an object, and would report each of its positions as a bad name. */
const listsForObjects = (data: Json, ours: Json): Mistake[] =>
  Object.keys(ours)
    .filter((key) => isObject(ours[key]) && Array.isArray(data[key]))
    .map((key) => ({ path: [key], cause: 'Write an object with a key for each entry, as in { "name": {} }.' }));

export function checkShape(data: Json, ours: Json): { mistakes: Mistake[]; sound: GameFile | undefined } {
  const copy = structuredClone(data);
  const lists = listsForObjects(copy, ours);
  for (const { path } of lists) mend(copy, ours, path);
  const mistakes = mistakesIn(copy);
  for (const { path } of mistakes) mend(copy, ours, path);
  // An entry that still lacks a key goes altogether.
  for (const { path } of mistakesIn(copy)) mend(copy, ours, path.slice(0, 2));
  const result = v.safeParse(gameSchema, copy);
  return { mistakes: [...lists, ...mistakes], sound: result.success ? result.output : undefined };
}
