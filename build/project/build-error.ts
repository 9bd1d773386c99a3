import { isAbsolute, relative } from "node:path";

export interface BuildFault {
  file: string;
  line?: number | undefined;
  cause: string;
}

export function describeFault({ file, line, cause }: BuildFault): string {
  const nearby = isAbsolute(file) ? relative(process.cwd(), file) : file;
  return `${nearby.startsWith("..") ? file : nearby}${line ? `:${line}` : ""}: ${cause}`;
}

/** A sheet that cannot be built. The message gives each fault's file, line and cause. */
export class BuildError extends Error {
  constructor(readonly faults: BuildFault[]) {
    super(faults.map(describeFault).join("\n"));
  }
}
