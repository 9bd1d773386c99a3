import underscore from "underscore";
import { readMarkup } from "../roll20/markup/index.ts";
import type { Mock, MockOptions, Roll20Globals } from "./api.ts";
import { checkAttrs, checkHtml } from "./arguments.ts";
import { layoutOfMarkup, noLayout, withDefaults } from "./host/layout.ts";
import type { Program } from "./protocol.ts";
import type { Quirks } from "./quirks.ts";
import { createRuntime, type Runtime } from "./runtime/runtime.ts";
import { Session } from "./session.ts";
import { inProcessTransport } from "./transport/in-process.ts";
import { createVerbs } from "./verbs/index.ts";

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
  const globals = { _: underscore } as object as Roll20Globals;
  let runtime: Runtime | undefined;
  let session: Session | undefined;

  function connect(program: Program) {
    if (runtime) runtime.restart(program);
    else {
      runtime = createRuntime(program, { clone: structuredClone });
      Object.assign(globals, runtime.globals);
    }
    return inProcessTransport(runtime);
  }

  function start(options: MockOptions): Mock {
    session = new Session(options, (quirks) => layoutFor(options, quirks), connect, session);
    return createVerbs(session, session.host.addCharacter(options.attrs), () => ({ globals, reset }));
  }

  function reset(options: MockOptions = {}): void {
    mock = start({ ...first, attrs: undefined, ...options });
  }

  let mock = start(first);
  return following(() => mock);
}
