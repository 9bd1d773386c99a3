import underscore from "underscore";
import type { Mock, MockOptions, Roll20Globals, Sheet, SheetOptions } from "./api.ts";
import { layoutOfDefaults } from "./host/layout.ts";
import { closingOnFailure, loadSheet } from "./load-sheet.ts";
import type { Program } from "./protocol.ts";
import { createRuntime } from "./runtime/runtime.ts";
import { Session } from "./session.ts";
import { inProcessTransport } from "./transport/in-process.ts";
import { checkAttrs, createVerbs } from "./verbs.ts";

export type { Call, Mock, MockOptions, Row, Sheet, SheetError, SheetOptions } from "./api.ts";
export type { ChatMessage } from "./chat/types.ts";
export type { Quirks } from "./quirks.ts";

/** Loads a built sheet, fires `sheet:opened` and waits until the workers are quiet. */
export async function openSheet(options: SheetOptions): Promise<Sheet> {
  const { sheet } = await loadSheet({ ...options, listsListeners: false });
  await closingOnFailure(sheet, sheet.reopen());
  return sheet;
}

/** A Roll20 for worker source. Install `globals`, import the source, and `reopen()` to fire `sheet:opened`. */
export function mockRoll20(options: MockOptions = {}): Mock {
  const globals = { _: underscore } as object as Roll20Globals;
  const connect = (program: Program) => {
    const runtime = createRuntime(program, { clone: structuredClone });
    Object.assign(globals, runtime.globals);
    return inProcessTransport(runtime);
  };
  const session = new Session(options, () => layoutOfDefaults(checkAttrs(options.defaults)), connect);
  return createVerbs(session, session.host.addCharacter(checkAttrs(options.attrs)), () => ({ globals }));
}
