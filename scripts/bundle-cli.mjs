// Builds the command line: dist/cli.cjs, which launches one bundle whose modules are evaluated on first use.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";

/** These are large and seldom used, so each gets a file of its own. */
const APART =
  /^(markdownlint\/sync|markdown-it|vscode-languageserver\/node)$|\/(import-module\.ts|markdownlint-config-schema-strict\.json)$/;

/** Resolves to esbuild's results. */
export async function bundleCli(common) {
  const apart = new Map();
  const setApart = (builder) =>
    builder.onResolve({ filter: APART }, ({ path: specifier, resolveDir }) => {
      const name = specifier.replace(/^\..*\/|\.(ts|json)$/g, "").replace("/", "-");
      apart.set(`cli/${name}`, specifier.startsWith(".") ? path.join(resolveDir, specifier) : specifier);
      return { path: `./cli/${name}.cjs`, external: true };
    });
  const main = await build({
    ...common,
    entryPoints: { "cli/main": "src/hosts/cli/bin.ts" },
    // It is a function expression, and no module.
    outExtension: { ".js": ".bundle" },
    format: "cjs",
    // For a profile that can be read.
    minify: !process.env.AGENTS_LINT_PROFILE,
    supported: { "dynamic-import": false },
    banner: { js: '(function (require, __filename) { "use strict";' },
    footer: { js: "})" },
    plugins: [...common.plugins, { name: "apart", setup: setApart }],
  });
  // As ASCII the source is read several times faster, and takes half the memory.
  const file = path.join(common.absWorkingDir, "dist/cli/main.bundle");
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escape));

  const entryPoints = { cli: "src/hosts/cli/launch.ts", ...Object.fromEntries(apart) };
  return [main, await build({ ...common, entryPoints, format: "cjs", outExtension: { ".js": ".cjs" } })];
}
