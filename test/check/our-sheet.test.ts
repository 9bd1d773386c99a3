import { expect, test } from "vitest";
import { inPackage } from "../../build/project/package.ts";
import { readSheetFiles } from "../../build/project/sheet-files.ts";
import { checkSheet } from "../../src/check/index.ts";

// The command passes on warnings, but our own sheet may have none.
test("our sheet has no finding, with every rule on and since the first release", async () => {
  const { html, css, manifestText, translationText, folder } = readSheetFiles(inPackage("dist"));
  const since = readSheetFiles(inPackage("test/fixtures/release-1"));
  expect(await checkSheet({ html, css, manifest: manifestText, translation: translationText, folder, since })).toEqual(
    [],
  );
});
