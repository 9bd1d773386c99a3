import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { keepOnly, redoIfStale } from "../../build/stamps.mjs";
import { folderOf } from "../check/folder.ts";

test("a step is redone when a file that it read or wrote has changed, even meanwhile, and only then", async () => {
  const root = folderOf({ "a.ts": "1", "lib/old.js": "" });
  // Each write gets a tick of the file system's clock to itself.
  const write = (name) => sleep(20).then(() => writeFileSync(join(root, name), "2"));
  async function isRedone(meanwhile = () => {}) {
    let hasRun = false;
    await sleep(20);
    const files = await redoIfStale(root, "a", async () => {
      hasRun = true;
      await write("lib/a.js").then(meanwhile);
      return { read: ["a.ts"], wrote: ["lib/a.js"] };
    });
    keepOnly(root, files);
    return hasRun;
  }
  expect([await isRedone(), await isRedone(), existsSync(join(root, "lib/old.js"))]).toEqual([true, false, false]);
  rmSync(join(root, "lib/a.js"));
  expect([await isRedone(), await isRedone()]).toEqual([true, false]);
  await write("a.ts");
  expect([await isRedone(() => write("a.ts")), await isRedone(), await isRedone()]).toEqual([true, true, false]);
});
