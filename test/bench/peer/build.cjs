// Builds the peer's sheet once. With a parent listening, it then rebuilds on request as K-scaffold's watcher does.
const processSheet = require("@kurohyou/k-scaffold/lib/render/processSheet");

const folders = { source: "./", destination: "./dist", scssOptions: { loadPaths: ["look"] } };

require("@kurohyou/k-scaffold")
  .all(folders)
  .then(() => {
    process.on("message", async (file) => {
      const runSCSS = file.endsWith(".scss");
      const start = performance.now();
      await processSheet({ ...folders, runSCSS, runPUG: !runSCSS });
      process.send(performance.now() - start);
    });
    process.send?.("built");
  });
