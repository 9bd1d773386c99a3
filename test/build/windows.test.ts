// Windows's paths, with the project on one drive and the package on another.
import { expect, test, vi } from "vitest";
import { findInclude } from "../../build/compile/markup/markup.ts";
import { Overlay } from "../../build/project/overlay.ts";

vi.mock("node:path", async (original) => ({ ...(await original()).win32 }));
vi.mock("../../build/project/package.ts", () => ({ inPackage: (path) => `C:\\npm\\orbwright\\${path}` }));
vi.mock("node:fs", () => ({
  existsSync: (file) =>
    ["D:\\game\\sheet\\parts\\house.pug", "C:\\npm\\orbwright\\sheet\\parts\\bar.pug"].includes(file),
}));

test.each([
  ["parts/house.pug", "C:\\npm\\orbwright\\sheet\\sheet.pug", "D:\\game\\sheet\\parts\\house.pug"],
  ["parts/bar.pug", "C:\\npm\\orbwright\\sheet\\sheet.pug", "C:\\npm\\orbwright\\sheet\\parts\\bar.pug"],
  ["bar.pug", "D:\\game\\sheet\\parts\\house.pug", "C:\\npm\\orbwright\\sheet\\parts\\bar.pug"],
  ["/parts/bar.pug", "D:\\game\\sheet\\parts\\house.pug", "C:\\npm\\orbwright\\sheet\\parts\\bar.pug"],
  ["../../shared/a.pug", "D:\\game\\sheet\\parts\\house.pug", "D:\\game\\shared\\a.pug"],
  ["b.pug", "D:\\game\\shared\\a.pug", "D:\\game\\shared\\b.pug"],
])("include %s in %s is %s", (name, includer, file) => {
  expect(findInclude(new Overlay("D:\\game", "C:\\npm\\orbwright\\sheet"), name, includer)).toBe(file);
});
