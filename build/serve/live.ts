// Keeps the page up to date: the sheet goes to it first, and the slower work follows once the saves have stopped.
import { isDeepStrictEqual } from "node:util";
import type { Update } from "../../src/play/data.ts";
import { type PageServer, servePage } from "./server.ts";
import type { LoadedSheet, Source } from "./sources.ts";
import { watchSources } from "./watch.ts";

/** One save is several events: a new file, a write, a rename. */
const SAVE_TIME = 2;
/** Leaves the page time to draw. It also outlasts the 50 ms for which chokidar keeps quiet about a file. */
const FOLLOW_UP_TIME = 200;

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Serves a sheet, and loads it again whenever its files change. `onUpdate` hears all that the page is told. */
export async function serveLive(
  source: Source,
  port: number,
  onUpdate: (update: Update) => void,
): Promise<Omit<PageServer, "publish">> {
  const latest: Update = { failure: null, remarks: [] };
  let server: PageServer | undefined;
  let work: Promise<unknown> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  /** The step that the timer or the queue holds. A later one takes its place. */
  let next: (() => Promise<unknown>) | undefined;

  function publish(update: Update): void {
    const news = Object.entries(update).filter(
      ([key, value]) => !isDeepStrictEqual(latest[key as keyof Update], value),
    );
    if (news.length === 0) return;
    Object.assign(latest, update);
    server?.publish(Object.fromEntries(news));
    onUpdate(Object.fromEntries(news));
  }

  function runNext(): Promise<unknown> {
    work = work.then(() => {
      const step = next;
      next = undefined;
      return step?.().catch((error) => publish({ failure: messageOf(error) }));
    });
    return work;
  }

  function schedule(step: () => Promise<unknown>, delay: number): void {
    next = step;
    clearTimeout(timer);
    timer = setTimeout(runNext, delay);
  }

  async function load(): Promise<LoadedSheet> {
    const loaded = await source.load().finally(watcher.update);
    publish({ sheet: loaded.sheet, failure: null });
    return loaded;
  }

  async function show(): Promise<void> {
    await load().finally(() => next ?? schedule(followUp, FOLLOW_UP_TIME));
  }

  async function followUp(): Promise<void> {
    const loaded = await load();
    if (!next) publish({ remarks: await loaded.review() });
  }

  const watcher = watchSources(source.watched, () => schedule(show, SAVE_TIME));

  async function close(): Promise<void> {
    await watcher.close();
    await work;
    clearTimeout(timer);
    // The last save still reaches dist/.
    next &&= followUp;
    await runNext();
    await Promise.all([server?.close(), watcher.close()]);
  }

  try {
    next = show;
    await runNext();
    server = await servePage(port, source.id, latest);
    return { address: server.address, close };
  } catch (error) {
    await close();
    throw error;
  }
}
