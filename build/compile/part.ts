// The steps of a build. Each is redone only when what feeds it has changed.
import { readFileSync } from "node:fs";
import { entriesIn, statOf } from "../project/files.ts";

/** Two saves can fall within one tick of a file system's clock, so its time will not do. */
const stateOf = (file: string): string => (statOf(file)?.isFile() ? readFileSync(file, "latin1") : "missing");

/** Text that changes whenever one of the files does: those in the folders, or in `others`, whose names match. */
export const fingerprint = (folders: string[], pattern: RegExp, others: Iterable<string> = []): string =>
  [...folders.flatMap((folder) => entriesIn(folder)), ...others]
    .filter((file) => pattern.test(file))
    .map((file) => `${file}\0${stateOf(file)}`)
    .join("\0");

/** Remembers what `make` gave for as long as it is called with the very same inputs, unless it failed. */
export function part<Inputs extends unknown[], Value>(
  make: (...inputs: Inputs) => Value,
): (...inputs: Inputs) => Value {
  let last: { inputs: Inputs; value: Value } | undefined;
  return (...inputs) => {
    if (last?.inputs.length === inputs.length && last.inputs.every((input, index) => input === inputs[index]))
      return last.value;
    const value = make(...inputs);
    last = { inputs, value };
    // What is missing may lie where no fingerprint looks. This also lets a part fail while another is awaited.
    if (value instanceof Promise) {
      value.catch(() => {
        if (last?.value === value) last = undefined;
      });
    }
    return value;
  };
}
