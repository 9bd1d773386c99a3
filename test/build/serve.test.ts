import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { inPackage } from "../../build/package.ts";
import { serveLive } from "../../build/serve/live.ts";
import { builtSource, projectSource } from "../../build/serve/sources.ts";
import { folderOf } from "../check/folder.ts";

const cli = inPackage("lib/cli.js");
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

async function serve(source, port = 0) {
  const updates = [];
  const { address, close } = await serveLive(source, port, (update) => updates.push(update));
  onTestFinished(close);
  return { address, latest: () => updates.at(-1) };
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

test("it follows a file that is replaced, and a folder that is deleted and made again", async () => {
  const dir = join(folderOf({ "dist/x.html": "<p>first</p>" }), "dist");
  const { latest } = await serve(builtSource(dir, {}));
  for (const html of ["<p>second</p>", '<input type="checkbox" name="attr_a" value="0">']) {
    writeFileSync(join(dir, "x.tmp"), html);
    renameSync(join(dir, "x.tmp"), join(dir, "x.html"));
    await eventually(() => expect(latest().sheet.html).toBe(html));
  }
  expect(latest().remarks).toContainEqual({
    severity: "error",
    text: expect.stringMatching(/x.html:1: .*checkbox-value/),
  });
  rmSync(dir, { recursive: true });
  await eventually(() => expect(latest().failure).toContain("There is no"));
  mkdirSync(dir);
  writeFileSync(join(dir, "x.html"), "<p>third</p>");
  await eventually(() => expect(latest()).toMatchObject({ failure: undefined, sheet: { html: "<p>third</p>" } }));
});

test("a project that fails to build is served, and once mended is saved to dist", async () => {
  const dir = folderOf({ "sheet/game.json": "{" });
  const { address, latest } = await serve(projectSource(dir, {}));
  expect([latest().failure, (await ask(address, {})).status]).toEqual([expect.stringContaining("game.json:1"), 200]);
  writeFileSync(join(dir, "sheet/game.json"), '{ "format": 1 }');
  await eventually(() => expect(latest().failure).toBeUndefined());
  expect(readFileSync(join(dir, "dist/sheet.html"), "utf8")).toBe(latest().sheet.html);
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
])("play %j is refused with status 2", (args, cause) => {
  const cwd = folderOf({ "x.html": "<p></p>", "project/sheet/game.json": "{}" });
  const result = spawnSync(process.execPath, [cli, "play", "--no-open", ...args], {
    cwd,
    encoding: "utf8",
    timeout: 30_000,
  });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
