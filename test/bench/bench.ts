// `npm run bench [-- --peer FOLDER] [--only PART]`: prints the tables of docs/speed.md. It works in a temporary folder.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { readArguments, UsageError } from "../../build/project/command.ts";
import { readSheetFiles } from "../../build/project/sheet-files.ts";
import { launchChromium } from "../browser/chromium.ts";
import { benchBuilds, startProject } from "./builds.ts";
import { benchCalls, benchSizes } from "./calls.ts";
import { benchChecking } from "./checking.ts";
import { benchMovedIn } from "./moved-in.ts";
import { installPeer } from "./peer.ts";
import { benchRelease } from "./release.ts";
import { benchOpening, benchScaling } from "./scaling.ts";
import { benchScreen } from "./screen.ts";

const scratch = mkdtempSync(join(tmpdir(), "orbwright-bench-"));
const versions = new Set([`Node ${process.versions.node}`]);

let releaseTimes: ReturnType<typeof benchRelease> | undefined;
const slowness = () => (releaseTimes ??= benchRelease(scratch));

/** Each part gets its own, since some edit the sources. */
const starter = (template) => startProject(join(mkdtempSync(join(scratch, "project-")), template), template);

function builtIn(dir) {
  const { html, translation } = readSheetFiles(join(dir, "dist"));
  return { html, translation };
}

async function inChromium(use) {
  const browser = await launchChromium();
  versions.add(`Chromium ${browser.version()}`);
  await use(browser).finally(() => browser.close());
}

const PARTS = {
  async screen() {
    const { house } = await slowness();
    await inChromium(async (browser) => {
      const cold = await benchScreen(browser, join(scratch, "house"), house);
      await benchScaling(browser, builtIn(".").html, cold, house);
    });
    await benchOpening(builtIn(".").html);
  },
  "moved-in": () => inChromium((browser) => benchMovedIn(browser, join(scratch, "moved-in"))),
  checking: async () => benchChecking(starter("d20"), starter("house"), await slowness()),
  async calls(peer) {
    const d20 = builtIn(starter("d20"));
    benchSizes({
      "`blank`": builtIn(starter("blank")),
      "`d20`": d20,
      ...(peer && { [`\`d20\` on ${peer.name}`]: builtIn(peer.dir) }),
      "the orb game": builtIn("."),
    });
    if (peer) await benchCalls(d20, builtIn(peer.dir), peer.name);
  },
  builds: (peer) => peer && benchBuilds(starter("d20"), peer),
};

try {
  const options = { peer: { type: "string" }, only: { type: "string", multiple: true } } as const;
  const { flags } = readArguments(process.argv.slice(2), options);
  const names = Object.keys(PARTS);
  if (flags.only?.some((name) => !names.includes(name))) throw new UsageError(`--only takes ${names.join(", ")}.`);
  const peer = flags.peer === undefined ? undefined : installPeer(join(scratch, "peer"), flags.peer);
  for (const name of names) if (flags.only?.includes(name) ?? true) await PARTS[name](peer);
  if (!peer) console.log("\nTo compare with K-scaffold, clone Kurohyou-Studios/k-scaffold and add: -- --peer FOLDER");
  const machine = `${cpus().length} cores of ${cpus()[0].model.trim()}`;
  console.log(`\nMeasured with ${[...versions].join(" and ")}, on ${machine}.`);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
