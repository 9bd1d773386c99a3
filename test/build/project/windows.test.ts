// Windows's paths, with the project on one drive and the package on another.
import { win32 } from "node:path";
import { expect, test, vi } from "vitest";

const FILES = ["D:\\game\\sheet\\parts\\house.pug", "C:\\npm\\orbwright\\sheet\\parts\\bar.pug"];

// Test files share their modules, so these copies must be seen by no other.
vi.resetModules();
vi.doMock("node:path", () => ({ ...win32 }));
vi.doMock("node:fs", () => ({ existsSync: (file) => FILES.includes(file) }));
vi.doMock("../../../build/project/package.ts", () => ({ inPackage: (path) => `C:\\npm\\orbwright\\${path}` }));
const { findInclude } = await import("../../../build/compile/markup/markup.ts");
const { Overlay } = await import("../../../build/project/overlay.ts");
vi.doUnmock("node:path");
vi.doUnmock("node:fs");
vi.doUnmock("../../../build/project/package.ts");
vi.resetModules();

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
