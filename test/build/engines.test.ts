import { readFileSync } from "node:fs";
import semver from "semver";
import { expect, test } from "vitest";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

test("every dependency runs on every Node that the package admits", () => {
  const { engines } = readJson("package.json");
  const refusing = Object.entries(readJson("package-lock.json").packages)
    .filter(([, each]) => each.engines?.node && !semver.subset(engines.node, each.engines.node))
    .map(([path, each]) => `${path} needs ${each.engines.node}`);
  expect(refusing).toEqual([]);
});
