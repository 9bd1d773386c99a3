// The engine with every feature's calls, for running a sheet from its source.
import type { Blueprint } from "./declare/model.ts";
import * as calls from "./features/calls.ts";
import { assemble, type Options } from "./run/engine.ts";
import type { Roll20 } from "./run/roll20.ts";
import { type ScriptData, startWith } from "./run/start.ts";

export const declare = (sheet: unknown, options: Options): Blueprint => assemble(sheet, calls, options).blueprint;

export const start = (roll20: Roll20, sheet: unknown, data: ScriptData): Blueprint =>
  startWith(calls, roll20, sheet, data);
