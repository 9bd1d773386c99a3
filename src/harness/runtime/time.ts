import type { Place } from "../protocol.ts";
import type { State } from "./state.ts";

// Browsers slow down timers that keep setting timers, which is also what lets an endless poll end its turn.
const freeNesting = 5;
const shortestNestedDelay = 4;
const readsPerInstant = 10_000;

/** Timers and a `Date` that follow the host's clock. */
export function createTime(state: State) {
  const timers = new Map<number, { run(): void; repeats: boolean; nesting: number; place: Place }>();
  let lastId = 0;
  let nesting = 0;
  let reads = 0;
  let moment = { time: -1, isOver: true };

  const setter =
    (repeats: boolean) =>
    (callback: unknown, wait?: unknown, ...args: unknown[]): number => {
      const id = ++lastId;
      const delay = Math.max(Number(wait) || 0, repeats || nesting > freeNesting ? shortestNestedDelay : 0);
      // `setTimeout(work(), 100)` is a common slip, and a browser lets it pass.
      const run = () => typeof callback === "function" && state.invoke(callback, ...args);
      timers.set(id, { run, repeats, nesting: nesting + 1, place: state.active.place });
      state.send({ type: "timer", id, delay, repeats });
      return id;
    };

  function clear(id: number): void {
    if (timers.delete(id)) state.send({ type: "clear-timer", id });
  }

  function fire(id: number): void {
    const timer = timers.get(id);
    if (!timer) return;
    if (!timer.repeats) timers.delete(id);
    nesting = timer.nesting;
    state.active = { ...state.active, place: timer.place, reason: undefined };
    timer.run();
  }

  // The clock stands still within a task, so a loop that waits for it to move has to be let out.
  const now = (): number => state.now + Math.floor(reads++ / readsPerInstant);

  const virtualDate = new Proxy(Date, {
    construct: (real, args, kind) => Reflect.construct(real, args.length > 0 ? args : [now()], kind),
    apply: (real) => new real(now()).toString(),
    get: (real, key) => (key === "now" ? now : Reflect.get(real, key)),
  });

  return {
    globals: {
      setTimeout: setter(false),
      setInterval: setter(true),
      clearTimeout: clear,
      clearInterval: clear,
      Date: virtualDate,
    },
    fire,
    /** The time for row ids. In Roll20 no two tasks of a cascade share a millisecond, so here none do either. */
    taskMoment(): number {
      if (moment.isOver) moment = { time: Math.max(state.now, moment.time + 1), isOver: false };
      return moment.time;
    },
    beginTask(): void {
      reads = 0;
      nesting = 0;
      moment.isOver = true;
    },
  };
}
