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

/** A field's name, for the type checker's messages. Whatever it is, one field can stand for another. */
export interface Named<N> {
  readonly named?: { name: N } | object;
}

/** A field, which a roll's macro can name. */
export interface Printable<S extends string = "", N = string> extends Readable<unknown, S>, Named<N> {
  readonly name: string;
  readonly label: Text;
}
