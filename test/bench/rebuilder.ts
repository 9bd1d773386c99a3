// Rebuilds the project in the current folder on request, as `orbwright play` does when a file is saved.
import { createBuilder } from "../../build/compile/builder.ts";
import { approveSheet } from "../../build/review/review.ts";
import { writeDist } from "../../build/save/dist.ts";

const builder = createBuilder(".");

/** `shown` is the time until the page can be sent the sheet, and `saved` until it is checked and in dist/. */
async function rebuild() {
  const start = performance.now();
  await builder.buildForPlay();
  const shown = performance.now() - start;
  const built = await builder.build();
  await approveSheet(built);
  writeDist(built, "dist");
  process.send({ shown, saved: performance.now() - start });
}

process.on("message", rebuild);
await rebuild();
