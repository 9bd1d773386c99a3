// A sheet as it runs in Roll20.
import type { Titled } from "../declare/model.ts";
import type { Engine } from "./engine.ts";
import type { Roll20 } from "./roll20.ts";

export interface Worker extends Engine {
  roll20: Roll20;
  /** Without one, every refusal is whispered. */
  hasStatusLine: boolean;
  /** The author's own file and line for an error, in brackets. */
  placeOf(error: unknown): string;
  describe(titled: Titled): string;
}

/** Steps that call Roll20. They yield to wait for a reply, and Roll20's own callback resumes them. */
export type Steps<Result = void> = Generator<void, Result, void>;
