// An esbuild plugin. These libraries take milliseconds to set up, and many runs use none of them. So in the bundle each
// stands behind getters, which run it on first use.

const LIBRARIES = /^(yaml|node:crypto|@secretlint\/secretlint-rule-preset-recommend|semver\/ranges\/.*)$/;
const namespace = "lazy-library";

async function standIn(name) {
  const real = `require(${JSON.stringify(name)})`;
  const library = await import(name);
  if (typeof library.default === "function") return `module.exports = (...args) => ${real}(...args);`;
  return `for (const name of ${JSON.stringify(Object.keys(library))})
    Object.defineProperty(exports, name, { enumerable: true, get: () => ${real}[name] });`;
}

export const lazyLibraries = {
  name: "lazy-libraries",
  setup(bundler) {
    bundler.onResolve({ filter: LIBRARIES }, ({ path, kind }) =>
      kind !== "import-statement" ? undefined : { path, namespace },
    );
    bundler.onLoad({ filter: /./, namespace }, async ({ path }) => ({
      contents: await standIn(path),
      resolveDir: import.meta.dirname,
    }));
  },
};
