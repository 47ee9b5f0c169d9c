// An esbuild plugin. The default export of a NAME.precomputed.ts is a function that returns plain data, and always the same.
// The build calls it, and bundles a function that only parses the result.
import { build } from "esbuild";

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const precomputed = {
  name: "precomputed",
  setup(bundler) {
    bundler.onLoad({ filter: /\.precomputed\.ts$/ }, async ({ path }) => {
      const { outputFiles } = await build({
        entryPoints: [path],
        bundle: true,
        format: "esm",
        platform: "node",
        mainFields: ["module", "main"],
        // The CommonJS dependencies in it require Node's own modules.
        banner: { js: `const require = (await import("node:module")).createRequire(${JSON.stringify(path)});` },
        write: false,
      });
      const module = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`);
      // Text that is all ASCII parses quicker.
      const json = JSON.stringify(module.default()).replace(/[^ -~]/g, escaped);
      return { contents: `export default () => JSON.parse(${JSON.stringify(json)});` };
    });
  },
};
