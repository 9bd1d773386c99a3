import { loading, type Program, type Report, type Transport, tooSlow } from "../protocol.ts";

/** Runs a sheet in a Web Worker, given the bundled text of `web-worker-main.ts`. */
export function webWorkerTransport(program: Program, workerSource: string): Transport {
  const url = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  let running: Worker | undefined;

  function stop(): void {
    running?.terminate();
    running = undefined;
  }

  const run: Transport["run"] = (batch) =>
    new Promise<Report>((resolve) => {
      const isNew = !running;
      const worker = running ?? new Worker(url);
      running = worker;
      const giveUp = (reason: string) => {
        stop();
        resolve({ messages: [], stopped: { task: isNew && batch.tasks.length === 0 ? loading : 0, reason } });
      };
      const watchdog = setTimeout(giveUp, batch.milliseconds, tooSlow(batch));
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        clearTimeout(watchdog);
        resolve(data);
      };
      worker.postMessage({ batch, program: isNew ? program : undefined });
    });

  return {
    run,
    close() {
      stop();
      URL.revokeObjectURL(url);
    },
  };
}
