import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { against, ms, printTable, race } from "./timing.ts";

function cold(cwd, ...args) {
  return () => {
    rmSync(join(cwd, "dist/sheet.html"), { force: true });
    execFileSync(process.execPath, args, { cwd, stdio: "ignore" });
  };
}

async function startRebuilder(cwd, script) {
  const child = fork(script, { cwd, silent: true });
  child.stdout.resume();
  await once(child, "message");
  /** Each save changes the output, so that nothing is skipped for being the same. */
  function saving(file, edit) {
    const text = readFileSync(join(cwd, file), "utf8");
    return async (round) => {
      writeFileSync(join(cwd, file), edit(text, round));
      child.send(file);
      await once(child, "message");
    };
  }
  return { saving, stop: () => child.disconnect() };
}

export async function benchBuilds(ours, peer) {
  const first = await race(
    { peer: cold(peer, "build.cjs"), ours: cold(ours, "lib/cli.js", "build"), floor: cold(ours, "lib/tools/floor.js") },
    9,
  );
  const rows = [["cold build", ms(first.peer), ms(first.ours), against(first.ours / first.peer, 0.6)]];

  const [we, they] = [await startRebuilder(ours, "lib/tools/rebuilder.js"), await startRebuilder(peer, "build.cjs")];
  const paragraph = (text, round) => text.replace(/^(\+panel|main)/m, `p ${round}\n$1`);
  const rule = (text, round) => `${text}\n.edit { order: ${round}; }\n`;
  const statement = (text, round) => `${text}\nglobalThis.edit = ${round};\n`;
  const saves = {
    "a template": [they.saving("sheet.pug", paragraph), we.saving("sheet/parts/orbs.pug", paragraph)],
    "a stylesheet": [they.saving("sheet.scss", rule), we.saving("sheet/style/_orbs.scss", rule)],
    "a worker": [they.saving("workers.js", statement), we.saving("src/workers/table.ts", statement)],
    "the game's data": [
      they.saving("sheet.pug", (text, round) => text.replace('"lore"', `"lore${round}"`)),
      we.saving("sheet/game.json", (text, round) => text.replace(/"advancePrice": \d+/, `"advancePrice": ${round}`)),
    ],
  };
  for (const [what, [theirSave, ourSave]] of Object.entries(saves)) {
    const times = await race({ peer: theirSave, ours: ourSave }, 15, 3);
    rows.push([`rebuild after saving ${what}`, ms(times.peer), ms(times.ours), against(times.ours / times.peer, 0.33)]);
  }
  we.stop();
  they.stop();
  printTable(["building", "K-scaffold", "Orbwright", "ratio"], rows);
  console.log(`\nThe floor for a cold build is ${ms(first.floor)}.`);
}
