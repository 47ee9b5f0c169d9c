// Bundles the hosts into dist/ as split ES modules, so that a run loads only the code that it needs.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import { writeDeclarations } from "./declarations.mjs";
import { writeLicences } from "./licences.mjs";

const root = path.join(import.meta.dirname, "..");
fs.rmSync(path.join(root, "dist"), { recursive: true, force: true });

const bundle = (entryPoints, chunkFolder) =>
  build({
    absWorkingDir: root,
    entryPoints,
    outdir: "dist",
    chunkNames: `${chunkFolder}/[name]-[hash]`,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    mainFields: ["module", "main"],
    minify: true,
    metafile: true,
    // What the CommonJS dependencies expect.
    define: { __filename: "import.meta.filename" },
    banner: {
      js: 'import { createRequire as createNodeRequire } from "node:module"; const require = createNodeRequire(import.meta.url);',
    },
    logLevel: "warning",
  });

// The package's export dist/NAME.js is built from src/hosts/NAME/index.ts.
const { exports } = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));
const names = Object.values(exports).flatMap((entry) => (entry.types ? path.basename(entry.default, ".js") : []));
const exported = Object.fromEntries(names.map((name) => [name, `src/hosts/${name}/index.ts`]));

const bundles = Promise.all([
  // On its own, because each further entry would cut what the command line loads into more files.
  bundle({ cli: "src/hosts/cli/bin.ts" }, "chunks"),
  bundle({ action: "src/hosts/action/main.ts", ...exported }, "shared"),
]);
writeDeclarations(root, Object.values(exported));
writeLicences(root, await bundles);
