// The bundled harness, as a user's project meets it.
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inPackage } from "../../build/project/package.ts";
import { folderOf } from "../check/folder.ts";

function runInProject(files, args) {
  const cwd = folderOf(files);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(inPackage(), join(cwd, "node_modules/orbwright"), "junction");
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", timeout: 60_000 });
  return { status, output: stdout + stderr };
}

test("under node --test it loads no jsdom or build tool, and an unclosed sheet lets the process exit", () => {
  const source = `import assert from "node:assert";
    import { createRequire } from "node:module";
    import test from "node:test";
    import { mockRoll20, openSheet } from "orbwright/harness";
    test("plays", async () => {
      const html = '<script type="text/worker">setInterval(log, 9); on("sheet:opened", () => setAttrs({ a: 1 }))</script>';
      assert.equal((await openSheet({ html })).get("a"), "1");
      await mockRoll20().set("a", 1);
      assert.deepEqual(Object.keys(createRequire(import.meta.url).cache).filter((file) => /jsdom|pug|esbuild/.test(file)), []);
    });`;
  expect(runInProject({ "a.test.mjs": source }, ["--test"])).toEqual({
    status: 0,
    output: expect.stringMatching(/pass 1/),
  });
});

test("a worker that is paused in a debugger is left alone, and an endless loop is still stopped", () => {
  const source = `import { once } from "node:events";
    import { Session } from "node:inspector";
    import { openSheet } from "orbwright/harness";
    const html = '<script type="text/worker">on("change:a", () => { debugger; setAttrs({ b: "resumed" }); }); on("change:c", () => { for (;;); })</script>';
    const sheet = await openSheet({ html, limits: { milliseconds: 500 }, strict: false });
    const session = new Session();
    session.connect();
    const attached = once(session, "NodeWorker.attachedToWorker");
    session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
    const [{ params: { sessionId } }] = await attached;
    const tell = (method) => session.post("NodeWorker.sendMessageToWorker", { sessionId, message: JSON.stringify({ id: 1, method }) });
    const alive = setInterval(() => {}, 1000);
    await new Promise((enabled) => {
      session.on("NodeWorker.receivedMessageFromWorker", ({ params }) => {
        const { id, method } = JSON.parse(params.message);
        if (id) enabled();
        if (method === "Debugger.paused") setTimeout(() => console.log("paused") ?? tell("Debugger.resume"), 1000);
      });
      tell("Debugger.enable");
    });
    await sheet.set("a", 1, { source: "api" });
    await sheet.set("c", 1, { source: "api" });
    console.log(sheet.get("b"), sheet.errors.map(({ limit }) => limit).join());
    clearInterval(alive);`;
  expect(runInProject({ "a.mjs": source }, ["--inspect=127.0.0.1:0", "a.mjs"])).toEqual({
    status: 0,
    output: expect.stringContaining("paused\nresumed milliseconds\n"),
  });
});

test.each([
  [["ES2022"], "string | null | undefined = sheet.document.querySelector('p')?.textContent"],
  [["ES2022", "DOM"], "Document = sheet.document"],
])("its types compile with only the libs %j", (lib, declaration) => {
  const compilerOptions = { lib, types: [], module: "NodeNext", strict: true, noEmit: true, skipLibCheck: false };
  const files = {
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "use.mts": `import { mockRoll20, openSheet } from "orbwright/harness";
      const sheet = await (await openSheet({ html: "", quirks: { echoSpelling: false } })).openCharacter();
      mockRoll20().globals.on("change:a", ({ newValue }) => newValue);
      // @ts-expect-error
      sheet.set("a");
      export const used: ${declaration};`,
  };
  expect(runInProject(files, [inPackage("node_modules/typescript/bin/tsc")])).toEqual({ status: 0, output: "" });
});
