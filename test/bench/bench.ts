// `npm run bench [-- --peer FOLDER]`: prints the tables of docs/speed.md. It works in a temporary folder.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { readArguments, UsageError } from "../../build/project/command.ts";
import { readSheetFiles } from "../../build/project/sheet-files.ts";
import { launchChromium } from "../browser/chromium.ts";
import { benchBuilds, CLI } from "./builds.ts";
import { benchCalls, benchSizes } from "./calls.ts";
import { installPeer } from "./peer.ts";
import { benchOpening, benchScaling } from "./scaling.ts";
import { benchScreen } from "./screen.ts";

const scratch = mkdtempSync(join(tmpdir(), "orbwright-bench-"));

function builtIn(dir) {
  const { html, translation } = readSheetFiles(join(dir, "dist"));
  return { html, translation };
}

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
    await benchScaling(browser, builtIn(".").html, cold);
    return browser.version();
  } finally {
    await browser.close();
  }
}

try {
  const { flags } = readArguments(process.argv.slice(2), { peer: { type: "string" } });
  const peer = flags.peer === undefined ? undefined : installPeer(join(scratch, "peer"), flags.peer);
  const [d20, blank] = ["d20", "blank"].map(builtStarter);

  const chromium = await benchInChromium();
  await benchOpening(builtIn(".").html);
  benchSizes({
    "`blank`": builtIn(blank),
    "`d20`": builtIn(d20),
    ...(peer && { [`\`d20\` on ${peer.name}`]: builtIn(peer.dir) }),
    "the orb game": builtIn("."),
  });
  if (peer) {
    await benchCalls(builtIn(d20), builtIn(peer.dir), peer.name);
    // Last, since it edits the sources.
    await benchBuilds(d20, peer);
  } else console.log("\nTo compare with K-scaffold, clone Kurohyou-Studios/k-scaffold and add: -- --peer FOLDER");
  const machine = `${cpus().length} cores of ${cpus()[0].model.trim()}`;
  console.log(`\nMeasured with Node ${process.versions.node} and Chromium ${chromium}, on ${machine}.`);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
