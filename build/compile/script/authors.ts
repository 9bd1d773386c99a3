// Tells whose code a file is.
import { sep } from "node:path";
import { pathWithin } from "../../project/overlay.ts";
import { inPackage } from "../../project/package.ts";

export const isOurs = (file: string): boolean => pathWithin(inPackage("src"), file) !== undefined;

/** Neither Orbwright's nor a library's. */
export const isAuthors = (file: string): boolean => !isOurs(file) && !file.split(sep).includes("node_modules");
