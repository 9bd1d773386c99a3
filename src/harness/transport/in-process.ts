import type { Transport } from "../protocol.ts";
import type { Runtime } from "../runtime/runtime.ts";

// Kept from before a test can fake it.
const { nextTick } = process;

/** Node runs a tick that a microtask asked for only when no microtask is left. */
const microtasksDrained = (): Promise<void> => Promise.resolve().then(() => new Promise((done) => nextTick(done)));

/** Gives `target` these properties, and returns what puts its own back. */
function lend(target: object, properties: object): () => void {
  const own = Object.fromEntries(Object.keys(properties).map((key) => [key, Reflect.get(target, key)]));
  Object.assign(target, properties);
  return () => Object.assign(target, own);
}

// Two mocks must not lend their clocks at once.
let turn: Promise<unknown> = Promise.resolve();

/** Runs worker source that the test imported itself. Nothing can stop an endless loop here. */
export function inProcessTransport(runtime: Runtime, onTurn: (isRunning: boolean) => void): Transport {
  const run: Transport["run"] = async ({ tasks, now }) => {
    // From here on only the worker's code runs, so only it sees the virtual clock and the seeded numbers.
    await microtasksDrained();
    onTurn(true);
    const loans = [lend(globalThis, runtime.timeGlobals), lend(Math, { random: runtime.random })];
    for (const [place, task] of structuredClone(tasks).entries()) {
      runtime.perform(task, place, now);
      await microtasksDrained();
    }
    for (const giveBack of loans) giveBack();
    runtime.endTurn();
    onTurn(false);
    return { messages: runtime.state.takeMessages() };
  };
  return {
    run(batch) {
      const report = turn.then(() => run(batch));
      turn = report.catch(() => {});
      return report;
    },
    close() {},
  };
}
