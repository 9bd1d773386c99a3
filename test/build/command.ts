import { format } from "node:util";
import { vi } from "vitest";
import { runCommand } from "../../build/cli/commands.ts";

/** Runs a command line in this process, which spares it the start of another. */
export async function command(args, { cwd = "." } = {}) {
  const output = { stdout: "", stderr: "" };
  const streams = { log: "stdout", warn: "stderr", error: "stderr" };
  const spies = Object.entries(streams).map(([method, stream]) =>
    vi.spyOn(console, method).mockImplementation((...values) => {
      output[stream] += `${format(...values)}\n`;
    }),
  );
  const home = process.cwd();
  process.chdir(cwd);
  try {
    return { status: await runCommand(args), ...output };
  } finally {
    process.chdir(home);
    for (const spy of spies) spy.mockRestore();
  }
}
