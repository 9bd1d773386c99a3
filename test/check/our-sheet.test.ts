import { expect, test } from "vitest";
import { inPackage } from "../../build/project/package.ts";
import { readSheetFiles, textsIn } from "../../build/project/sheet-files.ts";
import { checkSheet } from "../../src/check/index.ts";
import { rules } from "../../src/check/rules/index.ts";

const ours = readSheetFiles(inPackage("dist"));

// The command passes on warnings, but our own sheet may have none.
test("our sheet is played to the end, and has no finding", async () => {
  const play = {};
  const onProgress = (latest) => Object.assign(play, latest);
  expect(await checkSheet({ ...textsIn(ours), folder: ours.folder, onProgress })).toEqual([]);
  expect(play).toMatchObject({ complete: true, played: play.controls });
});

test.each(["release-1", "release-2"])("our sheet loses nothing of a character of %s", async (release) => {
  const since = textsIn(readSheetFiles(inPackage("test/fixtures", release)));
  const ignore = rules.filter((rule) => !rule.since).map(({ id }) => id);
  expect(await checkSheet({ ...textsIn(ours), since, play: false, ignore })).toEqual([]);
});
