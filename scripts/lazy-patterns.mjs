// marked builds the patterns of all its dialects as it loads. Those with Unicode classes take up to a millisecond each,
// and most runs use none of them, so in the bundle they are built on first use.
import fs from "node:fs";

function lazyRegExp(source, flags) {
  if (!String(source).includes("\\p{")) return new globalThis.RegExp(source, flags);
  let built;
  const real = () => (built ??= new globalThis.RegExp(source, flags));
  return new Proxy(
    {},
    {
      get(_, key) {
        if (key === "source") return source;
        return typeof real()[key] === "function" ? real()[key].bind(real()) : real()[key];
      },
      set: (_, key, value) => Reflect.set(real(), key, value),
    },
  );
}

export const lazyPatterns = {
  name: "lazy-patterns",
  setup: (build) =>
    build.onLoad({ filter: /marked\.esm\.js$/ }, ({ path }) => ({
      contents: `const RegExp = ${lazyRegExp};\n${fs.readFileSync(path, "utf8")}`,
    })),
};
