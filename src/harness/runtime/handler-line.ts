import type { Program } from "../protocol.ts";
import { lineIn } from "./state.ts";

/** The line on which a function is written, if its text occurs exactly once. */
function lineOfText(text: string, scripts: Program["scripts"]): number | undefined {
  const [script, ...others] = scripts.filter(({ source }) => source.includes(text));
  const [before = "", ...after] = script?.source.split(text) ?? [];
  return script && others.length === 0 && after.length === 1 ? script.line + before.split("\n").length - 1 : undefined;
}

/**
 * Called straight from `on`; returns what finds the handler's line. A stack trace gives the `on` call itself, but a
 * sheet may register hundreds of listeners, so unless all are to be listed the handler's text is looked for instead.
 */
export function locateHandler(code: unknown, { scripts, listsListeners }: Program): () => number | undefined {
  if (!listsListeners && typeof code === "function") return () => lineOfText(String(code), scripts);
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 3;
  const registration = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  return () => lineIn(registration);
}
