import { defineConfig } from "vitest/config";

// Generous limits: they catch a hang, and never measure speed.
const limits = { testTimeout: 240_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/browser/**"], isolate: false, ...limits },
      },
      { test: { name: "browser", include: ["test/browser/**/*.test.ts"], fileParallelism: false, ...limits } },
    ],
  },
});
