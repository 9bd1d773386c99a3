#!/usr/bin/env node
import module from "node:module";
import { runCommand } from "./commands.ts";

// From Node 22 on, this spares each later run the compiling of pug and the checker.
Object(module).enableCompileCache?.();

// A reader such as `head` may stop listening early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await runCommand(process.argv.slice(2));
