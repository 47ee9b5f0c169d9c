// Builds dist/: the command line, the Action, the package's exports with their types, and the licences.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";
import { bundleCli } from "./bundle-cli.mjs";
import { writeBytecode } from "./bytecode.mjs";
import { writeDeclarations } from "./declarations.mjs";
import { bundleParser, separateParser } from "./javascript-parser.mjs";
import { writeLicences } from "./licences.mjs";
import { precomputed } from "./precomputed.mjs";

const root = path.join(import.meta.dirname, "..");
fs.rmSync(path.join(root, "dist"), { recursive: true, force: true });

const common = {
  absWorkingDir: root,
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  alias: { "js-yaml": "./scripts/no-js-yaml.cjs" },
  plugins: [precomputed, separateParser],
  minify: true,
  metafile: true,
  logLevel: "warning",
};

// The package's export dist/NAME.js is built from src/hosts/NAME/index.ts.
const { exports } = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));
const names = Object.values(exports).flatMap((entry) => (entry.types ? path.basename(entry.default, ".js") : []));
const exported = Object.fromEntries(names.map((name) => [name, `src/hosts/${name}/index.ts`]));

const modules = build({
  ...common,
  entryPoints: { action: "src/hosts/action/main.ts", ...exported },
  chunkNames: "shared/[name]-[hash]",
  splitting: true,
  format: "esm",
  // What the CommonJS dependencies expect.
  define: { __filename: "import.meta.filename" },
  banner: {
    js: 'import { createRequire as createNodeRequire } from "node:module"; const require = createNodeRequire(import.meta.url);',
  },
});
const bundles = Promise.all([bundleCli(common), modules, bundleParser(common)]);
writeDeclarations(root, Object.values(exported));
writeLicences(root, (await bundles).flat());
writeBytecode(root);
