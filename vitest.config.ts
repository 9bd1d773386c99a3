import { defineConfig } from "vitest/config";

// Generous limits: they catch a hang, and never measure speed.
const limits = { testTimeout: 240_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    // The default leaves a core idle, which is half of a small machine.
    maxWorkers: "100%",
    projects: [
      {
        test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/browser/**"], isolate: false, ...limits },
      },
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], fileParallelism: false, ...limits } },
    ],
  },
});
