import { type Batch, loading, type Program, type Report, type Transport, tooSlow } from "../protocol.ts";

/** A number says which task the worker is about to run. */
export type WorkerNews = Report | number;

const tick = 100;

/**
 * Counts ticks rather than reading the clock, so that a page that was busy or asleep, and could not have heard the
 * worker, holds only one tick against it.
 */
class Watchdog {
  #timer: ReturnType<typeof setInterval> | undefined;

  restart(milliseconds: number, bark: () => void): void {
    let waited = 0;
    this.stop();
    this.#timer = setInterval(() => {
      waited += tick;
      if (waited > milliseconds) bark();
    }, tick);
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}

/** Starts Web Workers from the bundled text of `web-worker-main.ts`. */
export class WebWorkers {
  readonly #address: string;
  #spare: Worker | undefined;

  constructor(source: string) {
    // Without a name, each stack frame would hold the whole address.
    const named = `${source}\n//# sourceURL=orbwright-worker.js`;
    // Unlike a blob's, a data address gives the worker no origin, and so none of the page's storage.
    this.#address = `data:text/javascript;charset=utf-8,${encodeURIComponent(named)}`;
  }

  /** Starts the next worker ahead of its sheet. */
  warm(): void {
    this.#spare ??= new Worker(this.#address);
  }

  take(): Worker {
    const worker = this.#spare ?? new Worker(this.#address);
    this.#spare = undefined;
    return worker;
  }
}

/** Runs a sheet in a Web Worker. The time limit holds for each task, and not for the worker's own start. */
export function webWorkerTransport(program: Program, workers: WebWorkers): Transport {
  const watchdog = new Watchdog();
  let running: Worker | undefined;

  function stop(): void {
    watchdog.stop();
    running?.terminate();
    running = undefined;
  }

  function exchange(batch: Batch, resolve: (report: Report) => void): void {
    const isNew = !running;
    const worker = running ?? workers.take();
    running = worker;
    const giveUp = (stopped: Report["stopped"]) => {
      stop();
      resolve({ messages: [], stopped });
    };
    const watch = (task: number) =>
      watchdog.restart(batch.milliseconds, () => giveUp({ task, reason: tooSlow(batch), limit: "milliseconds" }));
    worker.onerror = (event) =>
      event instanceof ErrorEvent || giveUp({ task: loading, reason: "was refused by this browser" });
    worker.onmessage = ({ data }: MessageEvent<WorkerNews>) => {
      if (typeof data === "number") return watch(data);
      watchdog.stop();
      resolve(data);
    };
    if (!isNew) watch(0);
    worker.postMessage({ batch, program: isNew ? program : undefined });
  }

  return { run: (batch) => new Promise((resolve) => exchange(batch, resolve)), close: stop };
}
