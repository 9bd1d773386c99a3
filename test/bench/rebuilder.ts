// Rebuilds our sheet on request, as `orbwright play` does when a file is saved.
import { createBuilder } from "../../build/builder.ts";
import { writeDist } from "../../build/dist.ts";

const builder = createBuilder(".");

async function rebuild() {
  writeDist(await builder.build(), "dist");
  process.send("built");
}

process.on("message", rebuild);
process.on("disconnect", builder.close);
await rebuild();
