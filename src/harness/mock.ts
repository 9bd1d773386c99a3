import underscore from "underscore";
import { readMarkup } from "../roll20/markup/index.ts";
import type { Mock, MockOptions, Roll20Globals } from "./api.ts";
import { checkAttrs, checkHtml } from "./arguments.ts";
import { layoutOfMarkup, noLayout, withDefaults } from "./host/layout.ts";
import type { Program, Transport } from "./protocol.ts";
import type { Quirks } from "./quirks.ts";
import { createRuntime, type Runtime } from "./runtime/runtime.ts";
import { Session, type Viewer } from "./session.ts";
import { inProcessTransport } from "./transport/in-process.ts";
import { closingOnFailure, createVerbs } from "./verbs/index.ts";

const environment = { clone: structuredClone };

function layoutFor({ html, defaults }: MockOptions, quirks: Quirks) {
  const layout = html === undefined ? noLayout : layoutOfMarkup(readMarkup(checkHtml(html)), quirks);
  return withDefaults(layout, checkAttrs(defaults));
}

/** An object that stands for whatever `current` returns at the time, even through a method taken from it earlier. */
function following<Subject extends object>(current: () => Subject): Subject {
  const stand = {} as Subject;
  for (const [key, member] of Object.entries(current())) {
    const call = (...args: unknown[]) => Reflect.apply(Reflect.get(current(), key) as () => void, current(), args);
    const reach =
      typeof member === "function" ? { value: call, writable: true } : { get: () => Reflect.get(current(), key) };
    Object.defineProperty(stand, key, { ...reach, enumerable: true, configurable: true });
  }
  return stand;
}

/** A Roll20 for worker source. Install `globals`, import the source, and `reopen()` to fire `sheet:opened`. */
export function mockRoll20(first: MockOptions = {}): Mock {
  let main: Runtime | undefined;
  /** The runtime that `globals` stand for: each viewer has its own, and one runs at a time. */
  let running: Runtime;
  let globals: Roll20Globals | undefined;
  let session: Session | undefined;

  function transportTo(runtime: Runtime): Transport {
    running = runtime;
    return inProcessTransport(runtime, (isRunning) => {
      running = isRunning ? runtime : (main ?? runtime);
    });
  }

  function connect(program: Program): Transport {
    main?.restart(program);
    main ??= createRuntime(program, environment);
    return transportTo(main);
  }

  async function addViewer(beside: Viewer, load: (() => unknown) | undefined): Promise<Viewer> {
    if (typeof load !== "function") {
      const example = 'mock.openViewer(() => import("./worker.ts?second"))';
      throw new TypeError(`Another browser needs its own copy of the worker's source, as in ${example}.`);
    }
    // No other worker may run while the source registers its listeners.
    await beside.act(() => {}, 0);
    const viewer = beside.addViewer((program) => transportTo(createRuntime(program, environment)));
    await closingOnFailure(viewer, new Promise((loaded) => loaded(load())));
    return viewer;
  }

  function start(options: MockOptions): Mock {
    session = new Session(options, (quirks) => layoutFor(options, quirks), connect, session);
    const { first } = session;
    globals ??= Object.assign(
      following(() => running.globals),
      { _: underscore },
    ) as object as Roll20Globals;
    const extra = { globals, reset };
    return createVerbs(first, first.host.addCharacter(options.attrs), { addViewer, extend: () => extra });
  }

  function reset(options: MockOptions = {}): void {
    mock = start({ ...first, attrs: undefined, ...options });
  }

  let mock = start(first);
  return following(() => mock);
}
