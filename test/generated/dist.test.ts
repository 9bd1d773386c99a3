import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { orbwright, project } from "../support/project.ts";

test("dist/ is what the source builds, byte for byte", () => {
  const out = project();
  expect(orbwright(["build", "--out", out])).toMatchObject({ status: 0, stderr: "" });
  for (const file of ["sheet.html", "sheet.css", "sheet.json", "play.html"]) {
    const isFresh = readFileSync(join(out, file)).equals(readFileSync(join("dist", file)));
    expect(isFresh, `dist/${file} is stale: run "npm run build"`).toBe(true);
  }
});
