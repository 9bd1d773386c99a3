import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request, Server } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { inPackage } from "../../../build/project/package.ts";
import { serveLive } from "../../../build/serve/live.ts";
import { builtSource, projectSource } from "../../../build/serve/sources.ts";
import { folderOf } from "../../check/folder.ts";
import { command } from "../command.ts";

const cli = inPackage("lib/cli.js");
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

async function serve(source, port = 0) {
  const updates = [];
  const { address, close } = await serveLive(source, port, (update) => updates.push(update));
  onTestFinished(close);
  return { address, close, updates, latest: () => Object.assign({ failure: null, remarks: [] }, ...updates) };
}

/** Saves as most editors do, by putting a new file in the old one's place. */
function replace(file, content) {
  writeFileSync(`${file}.tmp`, content);
  renameSync(`${file}.tmp`, file);
}

/** Unlike fetch, this sends the path and the Host header as they are. */
async function ask(address, options) {
  const [response] = await once(request(address, options).end(), "response");
  return { status: response.statusCode, body: await text(response) };
}

test("it serves the page and nothing else, on loopback and to local names only", async () => {
  const dir = folderOf({ "sheet/x.html": "<p>Marker</p>", "sheet/notes.txt": "", "outside.txt": "" });
  const { address } = await serve(builtSource(join(dir, "sheet/x.html"), {}));
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await ask(address, { path: "/?a" })).toEqual({ status: 200, body: expect.stringContaining("Marker") });
  for (const path of ["/notes.txt", "/x.html", "/../outside.txt", "/%2e%2e/outside.txt", "//", "/%"]) {
    expect((await ask(address, { path })).status).toBe(404);
  }
  expect((await ask(address, { headers: { host: "localhost.example" } })).status).toBe(403);
  expect((await ask(address, { method: "POST" })).status).toBe(405);
});

test("it takes a later port when one is busy", async () => {
  const source = () => builtSource(folderOf({ "x.html": "<p></p>" }), {});
  const busy = Number(new URL((await serve(source())).address).port);
  expect(Number(new URL((await serve(source(), busy)).address).port)).toBeGreaterThan(busy);
});

test("it skips a port that Windows has reserved", async () => {
  const listen = vi.spyOn(Server.prototype, "listen").mockImplementationOnce(function refuse() {
    process.nextTick(() => this.emit("error", Object.assign(new Error("permission denied"), { code: "EACCES" })));
    return this;
  });
  onTestFinished(() => listen.mockRestore());
  const { address } = await serve(builtSource(folderOf({ "x.html": "<p></p>" }), {}), 42_020);
  expect(Number(new URL(address).port)).toBeGreaterThan(42_020);
});

test("it follows a file that is replaced, and a folder that is deleted and made again", async () => {
  const dir = join(folderOf({ "dist/x.html": "<p>first</p>" }), "dist");
  const { latest } = await serve(builtSource(dir, {}));
  for (const html of ["<p>second</p>", '<input type="checkbox" name="attr_a" value="0">']) {
    replace(join(dir, "x.html"), html);
    await eventually(() => expect(latest().sheet.html).toBe(html));
  }
  const remark = { severity: "error", text: expect.stringMatching(/x.html:1: .*checkbox-value/) };
  await eventually(() => expect(latest().remarks).toContainEqual(remark));
  rmSync(dir, { recursive: true });
  await eventually(() => expect(latest().failure).toContain("There is no"));
  mkdirSync(dir);
  writeFileSync(join(dir, "x.html"), "<p>third</p>");
  await eventually(() => expect(latest()).toMatchObject({ failure: null, sheet: { html: "<p>third</p>" } }));
});

test("a project that fails to build is served, and once mended is saved to dist", async () => {
  const dir = folderOf({ "sheet/game.json": "{" });
  const { address, latest } = await serve(projectSource(dir, {}));
  expect([latest().failure, (await ask(address, {})).status]).toEqual([expect.stringContaining("game.json:1"), 200]);
  writeFileSync(join(dir, "sheet/game.json"), '{ "format": 1 }');
  await eventually(() => expect(latest().failure).toBeNull());
  await eventually(() => expect(readFileSync(join(dir, "dist/sheet.html"), "utf8")).toBe(latest().sheet.html));
});

test("the sheet is sent before it is checked, and one with errors is shown but not saved", async () => {
  const dir = folderOf({ "sheet/sheet.html": "<p>Sound</p>" });
  const { updates, latest } = await serve(projectSource(dir, {}));
  const saved = () => readFileSync(join(dir, "dist/sheet.html"), "utf8");
  await eventually(() => expect(saved()).toContain("<p>Sound</p>"));
  replace(join(dir, "sheet/sheet.html"), '<input type="checkbox" name="attr_mine" value="0">');
  await eventually(() => expect(latest().remarks[1].text).toContain("is not updated"));
  expect(updates.slice(-2).map(Object.keys)).toEqual([["sheet"], ["remarks"]]);
  expect([latest().sheet.html.includes("attr_mine"), saved().includes("attr_mine")]).toEqual([true, false]);
});

test("stopping the server saves the last edit", async () => {
  const dir = folderOf({ "sheet/sheet.html": "<p>Last</p>" });
  await (await serve(projectSource(dir, {}))).close();
  expect(readFileSync(join(dir, "dist/sheet.html"), "utf8")).toContain("<p>Last</p>");
});

test("the last of several quick saves is the one that stays", async () => {
  const dir = folderOf({ "x.html": "<p>0</p>" });
  const { latest } = await serve(builtSource(dir, {}));
  for (let count = 1; count <= 25; count++) {
    writeFileSync(join(dir, "x.html"), `<p>${count}</p>`);
    await setTimeout(8);
  }
  await eventually(() => expect(latest().sheet.html).toBe("<p>25</p>"));
});

test("it follows linked files and folders, and files that are included from outside sheet/", async () => {
  const dir = folderOf({
    "shared/worker.js": 'log("First");',
    "sheet/sheet.pug": "include parts/house.pug",
    "shared/parts/house.pug": "include ../../more/extra.pug",
    "more/extra.pug": "p Extra",
    "more/look.scss": ".mine { order: 1; }",
    "sheet/style/sheet.scss": '@use "../../more/look";',
  });
  symlinkSync(join(dir, "shared/worker.js"), join(dir, "sheet/worker.js"));
  symlinkSync(join(dir, "shared/parts"), join(dir, "sheet/parts"), "junction");
  const { latest } = await serve(projectSource(dir, {}));
  // Only the watcher is left to notice an edit once dist/ is saved.
  const settled = (file, text) =>
    eventually(() => expect(readFileSync(join(dir, "dist", file), "utf8")).toContain(text));
  await settled("play.html", "First");
  for (const [file, content, built, sign] of [
    ["shared/worker.js", 'log("Second");', "sheet.html", "Second"],
    ["shared/worker.js", 'log("Third");', "sheet.html", "Third"],
    ["more/extra.pug", "p Changed", "sheet.html", "<p>Changed</p>"],
    ["more/look.scss", ".mine { order: 7654; }", "sheet.css", "7654"],
    ["shared/parts/house.pug", "p Linked", "sheet.html", "<p>Linked</p>"],
  ]) {
    replace(join(dir, file), content);
    await settled(built, sign);
  }
  expect(latest().failure).toBeNull();
});

test("while sheet/ is renamed the build fails and dist/ is kept", async () => {
  const dir = folderOf({ "sheet/sheet.html": "<p>Mine</p>" });
  const { latest } = await serve(projectSource(dir, {}));
  const saved = () => readFileSync(join(dir, "dist/sheet.html"), "utf8");
  await eventually(() => expect(saved()).toContain("Mine"));
  renameSync(join(dir, "sheet"), join(dir, "old"));
  await eventually(() => expect(latest().failure).toContain("There is no sheet/ folder"));
  expect([latest().sheet.html, saved()]).toEqual(Array(2).fill(expect.stringContaining("Mine")));
  renameSync(join(dir, "old"), join(dir, "sheet"));
  await eventually(() => expect(latest().failure).toBeNull());
  await setTimeout(400);
  replace(join(dir, "sheet/sheet.html"), "<p>Back</p>");
  await eventually(() => expect(saved()).toContain("Back"));
});

test("two sheets of one name are served with different ids", async () => {
  const idOf = async () => (await serve(builtSource(folderOf({ "x.html": "<p></p>" }), {}))).latest().sheet.id;
  expect(await idOf()).not.toBe(await idOf());
});

test.each([
  ["the current folder's sheet", { "x.html": "<p>Marker</p>" }, "Marker"],
  ["our own sheet in an empty folder", {}, '"name":"Orbwright"'],
])("the command plays %s, prints its address and stops when told", async (_, files, marker) => {
  const cwd = folderOf(files);
  const child = spawn(process.execPath, [cli, "play", "--no-open", "--port", "0"], { cwd });
  onTestFinished(() => void child.kill());
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await eventually(() => expect(output).toContain("Playing at"));
  expect((await ask(/http\S+/.exec(output)[0], {})).body).toContain(marker);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test.each([
  [["missing.html"], "There is no file or folder missing.html"],
  [["x.html", "--port", "70000"], "--port needs a whole number"],
  [["x.html", "--lang", "de"], "--lang is for a folder that holds sheet/"],
  [["project", "--legacy"], "--legacy is for a built sheet"],
])("play %j is refused with status 2", async (args, cause) => {
  const cwd = folderOf({ "x.html": "<p></p>", "project/sheet/game.json": "{}" });
  const result = await command(["play", "--no-open", ...args], { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
