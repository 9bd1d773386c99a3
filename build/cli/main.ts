#!/usr/bin/env node
import { runCommand } from "./commands.ts";

// A reader such as `head` may stop listening early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await runCommand(process.argv.slice(2));
