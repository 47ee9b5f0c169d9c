// An esbuild plugin. The default export of a NAME.precomputed.ts is a function that returns plain data, and always the same.
// The build calls it, and bundles a function that only parses the result.
import { build } from "esbuild";

export const precomputed = {
  name: "precomputed",
  setup(bundler) {
    bundler.onLoad({ filter: /\.precomputed\.ts$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, format: "esm", write: false });
      const module = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`);
      return { contents: `export default () => JSON.parse(${JSON.stringify(JSON.stringify(module.default()))});` };
    });
  },
};
