// Serves `prepare`, `start` and `test` on a fresh clone, so it may import nothing that needs installing.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} file */
const readJson = (file) => JSON.parse(readFileSync(join(root, file), "utf8"));

function isInstalled() {
  const { dependencies, devDependencies } = readJson("package.json");
  return Object.entries({ ...dependencies, ...devDependencies }).every(([name, version]) => {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(join(root, manifest)) && readJson(manifest).version === version;
  });
}

// npm also prepares a linked copy of the installed package, whose tools are compiled already.
if (!existsSync(join(root, "build/bundle-tools.mjs"))) process.exit(0);

if (!isInstalled()) {
  // The flags override what `npm pack --dry-run`, `npm install -g` and NODE_ENV=production pass down.
  const command = "npm ci --include=dev --ignore-scripts --global=false --dry-run=false --prefix .";
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const { bundleTools } = await import("./bundle-tools.mjs");
if (!(await bundleTools(root))) process.exit(1);
