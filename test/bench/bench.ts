// `npm run bench`: measures Orbwright beside K-scaffold, in copies that leave the checkout alone.
import { execSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { benchBuilds } from "./builds.ts";
import { benchCalls } from "./calls.ts";
import { benchHarness, benchOpening, benchPage } from "./scaling.ts";

const scratch = mkdtempSync(join(tmpdir(), "orbwright-bench-"));
const [ours, peer] = [join(scratch, "ours"), join(scratch, "peer")];
const read = (...path) => readFileSync(join(...path), "utf8");

try {
  for (const name of ["package.json", "lib", "dist", "sheet", "src"])
    cpSync(name, join(ours, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(ours, "node_modules"), "junction");
  cpSync("test/bench/peer", peer, { recursive: true });
  mkdirSync(join(peer, "dist"));
  writeFileSync(join(peer, "package.json"), "{}");
  execSync("npm install --ignore-scripts --prefix . @kurohyou/k-scaffold@latest", {
    cwd: peer,
    stdio: ["ignore", "ignore", "inherit"],
  });
  execSync("node build.cjs", { cwd: peer });

  const { version } = JSON.parse(read(peer, "node_modules/@kurohyou/k-scaffold/package.json"));
  console.log(
    `K-scaffold ${version}, Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}. Times are medians.`,
  );
  const html = read("dist/sheet.html");
  await benchCalls(html, read(peer, "dist/sheet.html"));
  await benchBuilds(ours, peer);
  await benchOpening(html);
  await benchPage(await benchHarness(html));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
