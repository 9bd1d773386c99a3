// Types that nothing can have. They stand beside the right ones, so that the type checker's first line says what is wrong.
import type { Changeable, Printable, Readable } from "./readable.ts";

declare const says: unique symbol;

export interface Mistake<Words extends string> {
  readonly [says]: Words;
}

type Name<K> = K extends string ? K : "this field";

/** Why `T`, under the key `K`, cannot be read in the section `S`. */
export type Unreadable<T, K, S extends string> =
  T extends Readable<unknown, S | "">
    ? never
    : T extends Readable<unknown, infer Row>
      ? Mistake<`${Name<K>} belongs to a row of ${Row}. Outside that row, read it with all(...)`>
      : Mistake<`${Name<K>} must hold only fields from outside rows, or from this row`>;

export type Unchangeable<T, K, S extends string> =
  T extends Changeable<unknown, string, unknown>
    ? Unreadable<T, K, S>
    : T extends Printable<string>
      ? Mistake<`${Name<K>} is derived, so an action cannot change it`>
      : Mistake<`${Name<K>} holds what an action cannot change: a derived field, or one of another row`>;

export type WrongType<K> = Mistake<`${Name<K>} takes no value of this type`>;

export type OnlyRead<K> = Mistake<`${Name<K>} is only read. To change it, list it in changes`>;

/** What a function gets. Its name is the answer when something else is sought in it. */
export type OnlyWhatWasDeclared<V> = { [K in keyof V]: V[K] };
