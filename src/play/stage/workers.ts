import { WebWorkers } from "../../harness/transport/web-worker.ts";

const longestWait = 500;

/** A new worker gets its sheet only while this thread is idle. Once it has it, it loads while the page draws. */
export class PageWorkers extends WebWorkers {
  /** Resolves when the latest worker has its sheet, or is too slow to wait for. */
  started: Promise<unknown> = Promise.resolve();

  override take(): Worker {
    const worker = super.take();
    this.started = new Promise((resolve) => {
      worker.addEventListener("message", resolve, { once: true });
      setTimeout(resolve, longestWait);
    });
    return worker;
  }
}
