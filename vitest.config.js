import { defineConfig } from "vitest/config";

// The tests in test/browser need Chromium, so only `npm run test:browser` runs them.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "browser" ? "test/browser/*.test.ts" : "test/**/*.test.ts"],
    exclude: mode === "browser" ? [] : ["test/browser/**"],
    setupFiles: ["test/support/environment.ts"],
    testTimeout: 60_000,
  },
}));
