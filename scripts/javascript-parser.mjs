// The JavaScript parser is large, and only a project with a hook in that language needs it. So it is built once, as a
// file that every host can load synchronously.
import { build } from "esbuild";

export const bundleParser = (common) =>
  build({
    ...common,
    entryPoints: { "javascript-parser": "@babel/parser" },
    plugins: [],
    format: "cjs",
    outExtension: { ".js": ".cjs" },
  });

/** The code that asks for it lies in dist, dist/cli or dist/shared. */
const LOADER = String.raw`module.exports = require(__filename.replace(/([\\/](cli|shared))?[\\/][^\\/]+$/, "/javascript-parser.cjs"));`;

/** An esbuild plugin that leaves the parser out of a bundle, and loads that file in its place. */
export const separateParser = {
  name: "separate-parser",
  setup(bundler) {
    bundler.onResolve({ filter: /^@babel\/parser$/ }, ({ path }) => ({ path, namespace: "separate-parser" }));
    bundler.onLoad({ filter: /./, namespace: "separate-parser" }, () => ({ contents: LOADER }));
  },
};
