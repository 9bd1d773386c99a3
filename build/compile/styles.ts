// Compiles the Sass. Every file is loaded by its path under sheet/, so the author's version of it is found first.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { BuildError } from "../project/build-error.ts";
import { mapFinder, type OriginFinder, sameLines } from "../project/origin.ts";
import type { Overlay } from "../project/overlay.ts";
import { inPackage } from "../project/package.ts";
import { readText, withLf } from "../project/text.ts";
import type { SassOrder, SassReply } from "./sass-thread.ts";

export interface Styles {
  css: string;
  trace(): Promise<OriginFinder>;
}

/** Every builder shares it. It keeps the process alive only while it is being waited for. */
let thread: Worker | undefined;
let turn: Promise<unknown> = Promise.resolve();

function startedThread(): Worker {
  if (thread) return thread;
  thread = new Worker(inPackage("lib/sass-thread.js"), { execArgv: [] }).once("error", () => {
    thread = undefined;
  });
  thread.unref();
  return thread;
}

function ask(order: SassOrder): Promise<SassReply> {
  const reply = turn.then(async () => {
    const worker = startedThread();
    worker.ref();
    worker.postMessage(order);
    return (await once(worker, "message").finally(() => worker.unref()))[0];
  });
  turn = reply.catch(() => {});
  return reply;
}

async function runSass(overlay: Overlay, sourceMap: boolean) {
  const reply = await ask({ source: '@use "style/sheet";', loadPaths: overlay.folders, sourceMap });
  if ("css" in reply) return reply;
  const file = reply.file ?? (overlay.find("style/sheet.scss") as string);
  overlay.note([file]);
  throw new BuildError([{ ...reply, file }]);
}

const hasOwnSass = ({ own }: Overlay): boolean =>
  ["sheet.scss", "_sheet.scss", "sheet.sass", "_sheet.sass"].some((name) => existsSync(join(own, "style", name)));

/** Plain CSS is passed on as it is, since Sass refuses slips that browsers ignore. */
const plainCss = (overlay: Overlay) => (hasOwnSass(overlay) ? undefined : overlay.find("style/sheet.css"));

/** Sass is slow to start, so it can do that before the rest of the sheet is known. */
export function warmSass(overlay: Overlay): void {
  if (!plainCss(overlay)) startedThread();
}

/** A sheet that moved in gets none of our styles. */
export async function compileStyles(overlay: Overlay, hasMovedIn: boolean): Promise<Styles> {
  const plain = plainCss(overlay);
  if (plain) return { css: withLf(readText(plain)), trace: async () => sameLines(plain) };
  if (hasMovedIn && !hasOwnSass(overlay)) return { css: "", trace: async () => () => undefined };
  const { css, files } = await runSass(overlay, false);
  overlay.note(files);
  return { css: `${css}\n`, trace: async () => mapFinder((await runSass(overlay, true)).sourceMap as object) };
}
