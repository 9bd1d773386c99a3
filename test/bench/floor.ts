// Bare pug, Sass and esbuild on our files. It only compiles the templates, since drawing them needs the field table.
import { build } from "esbuild";
import pug from "pug";
import { compileStringAsync } from "sass-embedded";

const others = [
  compileStringAsync('@use "style/sheet";', { loadPaths: ["sheet"] }),
  build({ entryPoints: ["src/workers/main.ts"], bundle: true, minify: true, write: false }),
];
pug.compileFile("sheet/sheet.pug", { self: true });
await Promise.all(others);
