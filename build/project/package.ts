import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("orbwright/package.json"));

/** A path inside this package, whether it runs from a checkout or from node_modules. */
export const inPackage = (...path: string[]): string => join(root, ...path);
