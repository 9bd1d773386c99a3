// `npm run bench [-- --peer FOLDER]`: prints the tables of docs/speed.md. It works in a temporary folder.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { readArguments, UsageError } from "../../build/command.ts";
import { launchChromium } from "../browser/chromium.ts";
import { benchBuilds, CLI } from "./builds.ts";
import { benchCalls, benchSizes } from "./calls.ts";
import { installPeer } from "./peer.ts";
import { benchOpening, benchScaling } from "./scaling.ts";
import { benchScreen } from "./screen.ts";

const scratch = mkdtempSync(join(tmpdir(), "orbwright-bench-"));
const htmlIn = (dir) => readFileSync(join(dir, "dist/sheet.html"), "utf8");

function builtStarter(template) {
  const dir = join(scratch, template);
  execFileSync(process.execPath, [CLI, "init", dir, "--template", template]);
  execFileSync(process.execPath, [CLI, "build", dir]);
  return dir;
}

async function benchInChromium() {
  const browser = await launchChromium();
  try {
    const cold = await benchScreen(browser, join(scratch, "house"));
    await benchScaling(browser, htmlIn("."), cold);
    return browser.version();
  } finally {
    await browser.close();
  }
}

try {
  const { flags } = readArguments(process.argv.slice(2), { peer: { type: "string" } });
  const peer = installPeer(join(scratch, "peer"), flags.peer);
  const [d20, blank] = ["d20", "blank"].map(builtStarter);

  const chromium = await benchInChromium();
  await benchOpening(htmlIn("."));
  await benchBuilds(d20, peer);
  await benchCalls(htmlIn(d20), htmlIn(peer.dir), peer.name);
  benchSizes({
    "`blank`": htmlIn(blank),
    "`d20`": htmlIn(d20),
    [`\`d20\` on ${peer.name}`]: htmlIn(peer.dir),
    "the orb game": htmlIn("."),
  });
  const machine = `${cpus().length} cores of ${cpus()[0].model.trim()}`;
  console.log(`\nMeasured with Node ${process.versions.node} and Chromium ${chromium}, on ${machine}.`);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
