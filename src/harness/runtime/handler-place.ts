import { nowhere, type Place, type Program } from "../protocol.ts";
import { placeIn } from "./state.ts";

/** Where a function is written, if its text occurs exactly once. */
function placeOfText(text: string, scripts: Program["scripts"]): Place {
  const [script, ...others] = scripts.filter(({ source }) => source.includes(text));
  const [before = "", ...after] = script?.source.split(text) ?? [];
  if (!script || others.length > 0 || after.length !== 1) return nowhere;
  const lines = before.split("\n");
  const indent = lines.length === 1 ? script.column : 1;
  return { line: script.line + lines.length - 1, column: indent + (lines.at(-1)?.length ?? 0) };
}

/**
 * Called straight from `on`; returns what finds the handler's place. A stack trace gives the `on` call itself, but a
 * sheet may register hundreds of listeners, so unless all are to be listed the handler's text is looked for instead.
 */
export function locateHandler(code: unknown, { scripts, listsListeners }: Program): () => Place {
  if (!listsListeners && typeof code === "function") return () => placeOfText(String(code), scripts);
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 3;
  const registration = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  return () => placeIn(registration) ?? nowhere;
}
