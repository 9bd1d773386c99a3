import type { Update } from "../../src/play/data.ts";
import { type PageServer, servePage } from "./server.ts";
import type { Source } from "./sources.ts";
import { watchFolders } from "./watch.ts";

/** Serves a sheet, and loads it again whenever its files change. `onUpdate` hears of each load that differs. */
export async function serveLive(
  source: Source,
  port: number,
  onUpdate: (update: Update) => void,
): Promise<Omit<PageServer, "publish">> {
  let latest: Update = { sheet: undefined, failure: undefined, remarks: [] };
  let server: PageServer | undefined;
  let isQueued = false;

  async function load(): Promise<void> {
    isQueued = false;
    const update: Update = await source.load().then(
      (loaded) => ({ ...loaded, failure: undefined }),
      (error) => ({ ...latest, failure: error instanceof Error ? error.message : String(error) }),
    );
    if (JSON.stringify(update) === JSON.stringify(latest)) return;
    latest = update;
    server?.publish(update);
    onUpdate(update);
  }

  // Loads never overlap, and a save during one brings exactly one more.
  const stopWatching = watchFolders(source.watched, () => {
    if (!isQueued) loading = loading.then(load);
    isQueued = true;
  });
  let loading = load();

  async function close(): Promise<void> {
    stopWatching();
    await loading;
    await Promise.all([server?.close(), source.close()]);
  }

  try {
    await loading;
    server = await servePage(port, latest);
    server.publish(latest);
    return { address: server.address, close };
  } catch (error) {
    await close();
    throw error;
  }
}
