// What every declaration gives back, as the type checker sees it. `S` is the name of a section, or "" outside rows.
import type { Text } from "./text.ts";

/** Something that a function can read as a `T`. */
export interface Readable<T, S extends string = ""> {
  readonly reads: T;
  readonly scope: S;
}

/** Something that an action can also change, to a `C`. */
export interface Changeable<T, S extends string = "", C = T> extends Readable<T, S> {
  readonly takes: C;
}

/** A field, which a roll's macro can name. */
export interface Printable<S extends string = ""> extends Readable<unknown, S> {
  readonly name: string;
  readonly label: Text;
}
