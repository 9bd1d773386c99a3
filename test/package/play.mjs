// Starts the installed `orbwright play`, and fetches the page from the address that it prints.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";

const args = ["node_modules/orbwright/lib/cli.js", "play", process.argv[2], "--no-open"];
const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"], timeout: 120_000 });
let page = "";
for await (const output of server.stdout) {
  const [address] = /http:\/\/(127\.0\.0\.1|localhost):\d+\S*/.exec(output) ?? [];
  if (!address) continue;
  page = await (await fetch(address)).text();
  break;
}
server.kill();
assert.match(page, /act_end_chapter/);
console.log("orbwright play serves the sheet.");
