// orbwright/sheet. Every export is promised for good.
export { ask } from "./declare/ask.ts";
export { defineSheet, extend } from "./declare/define.ts";
export { type Macro, macro } from "./declare/macro.ts";
export { accept, type Result, refuse, rollThen } from "./declare/results.ts";
export { joined, type Text, word } from "./declare/text.ts";
export type {
  CardAction,
  Derived,
  Formula,
  Input,
  Link,
  NumberInput,
  Scope,
  Section,
  SheetBuilder,
  SheetDefinition,
  Values,
} from "./declare/types.ts";
export { transfer } from "./features/transfer.ts";
export { undo } from "./features/undo.ts";
