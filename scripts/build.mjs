// Bundles the hosts into dist/ as split ES modules, so that a run loads only the code that it needs.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";

const root = path.join(import.meta.dirname, "..");
fs.rmSync(path.join(root, "dist"), { recursive: true, force: true });

await build({
  absWorkingDir: root,
  entryPoints: {
    cli: "src/hosts/cli/bin.ts",
    action: "src/hosts/action/main.ts",
    markdownlint: "src/hosts/markdownlint/index.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  minify: true,
  // What the CommonJS dependencies expect.
  define: { __filename: "import.meta.filename" },
  banner: {
    js: 'import { createRequire as createNodeRequire } from "node:module"; const require = createNodeRequire(import.meta.url);',
  },
  logLevel: "warning",
});
