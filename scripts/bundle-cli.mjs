// Builds the command line: dist/cli.cjs, and the chunks that it loads as a run needs them.
import { build, transform } from "esbuild";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { lazyLibraries } from "./lazy-libraries.mjs";
import { lazyPatterns } from "./lazy-patterns.mjs";

/** Resolves to esbuild's results. */
export async function bundleCli(common) {
  const [chunks, launcher] = await Promise.all([
    build({
      ...common,
      entryPoints: { main: "src/hosts/cli/bin.ts" },
      outdir: "dist/cli",
      outExtension: { ".js": ".chunk" },
      format: "esm",
      splitting: true,
      define: {
        "process.env.AGENTS_LINT_BUILT_FROM": JSON.stringify(commitOf(common.absWorkingDir)),
        "process.env.AGENTS_LINT_BUILD": JSON.stringify(fingerprintOf(common.absWorkingDir)),
      },
      plugins: [...common.plugins, lazyLibraries, lazyPatterns, fewerChunks(common.absWorkingDir)],
      // For a profile that can be read.
      minify: !process.env.AGENTS_LINT_PROFILE,
      write: false,
    }),
    build({
      ...common,
      entryPoints: { cli: "src/hosts/cli/launch.ts" },
      format: "cjs",
      // An old Node must be able to parse the launcher, to be told that it is too old.
      target: "es2017",
      supported: { "dynamic-import": true },
      outExtension: { ".js": ".cjs" },
    }),
  ]);
  await Promise.all(chunks.outputFiles.map(writeChunk));
  return [chunks, launcher];
}

/** Differs between any two builds that may lint differently, so that one never trusts the other's record of a run. */
function fingerprintOf(root) {
  const files = ["package.json", ...["src", "rules"].flatMap((folder) => filesIn(root, folder)).sort()];
  return files
    .reduce((hash, file) => hash.update(fs.readFileSync(path.join(root, file))), createHash("sha256"))
    .digest("hex");
}

/** The commit to which `init` pins a workflow. Empty if the source is not a git checkout. */
function commitOf(root) {
  const { status, stdout } = spawnSync("git", ["--git-dir", path.join(root, ".git"), "rev-parse", "HEAD"]);
  return status === 0 ? String(stdout).trim() : "";
}

/**
 * esbuild makes a chunk for each set of lazy modules that share some code, and each chunk takes time to load. So every
 * lazy module is said to import all that a commit of code needs, and most of them the engine too. Each of the two then
 * stays in one chunk.
 */
function fewerChunks(root) {
  const inSource = (file) => path.join(root, "src", file);
  const lazy = filesIn(root, "src").flatMap((file) =>
    Array.from(fs.readFileSync(path.join(root, file), "utf8").matchAll(/\bimport\("(\.[^"]+)"\)/g), ([, target]) =>
      path.join(root, file, "..", target),
    ),
  );
  const forHook = ["hosts/cli/lint-command.ts", "report/pretty.ts"].map(inSource);
  const withoutEngine = /(bin|lint-command|blobs|timeline|report.(pretty|json|github|markdown|gitlab))\.ts$/;
  const setup = (builder) =>
    builder.onLoad({ filter: /\.ts$/ }, ({ path: file }) => {
      if (!lazy.includes(file) && file !== inSource("hosts/cli/bin.ts")) return undefined;
      const needed = withoutEngine.test(file) ? forHook : [...forHook, inSource("hosts/lint-run.ts")];
      const imports = needed.map((each) => `import ${JSON.stringify(each)};`);
      return { loader: "ts", contents: [fs.readFileSync(file, "utf8"), ...imports].join("\n") };
    });
  return { name: "fewer-chunks", setup };
}

/** The TypeScript files below a folder, as paths from the root. */
function filesIn(root, folder) {
  const files = fs.readdirSync(path.join(root, folder), { recursive: true });
  return files.flatMap((file) => (file.endsWith(".ts") ? path.join(folder, file) : []));
}

/** Only ES modules can be split, and only a script can have its bytecode saved. So each becomes a function. */
async function writeChunk({ path: file, text }) {
  // The one import that is not of a chunk loads a plugin.
  const source = withPlainLinks(text).replace(/\bimport\((?!")/g, "importModule(");
  const options = { format: "cjs", supported: { "dynamic-import": false }, minifyWhitespace: true, charset: "utf8" };
  const { code } = await transform(source, options);
  // As ASCII it is read several times faster, and takes half the memory.
  const ascii = code.replace(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `(function (module, require, importModule, __filename) { "use strict"; ${ascii}\n})`);
  fs.writeFileSync(`${file}.bytecode`, "");
}

/**
 * Links the chunks by plain constants. esbuild would use a getter for each name, in case its value changes, and those are
 * slow to set up and to call. It writes a chunk's imports first and its exports last.
 */
function withPlainLinks(text) {
  const pairs = (list, order) =>
    list.replace(/([\w$]+) as ([\w$]+)/g, (_, from, to) => (order === "import" ? `${from}: ${to}` : `${to}: ${from}`));
  return text
    .replace(
      /\s*import\s*(?:\{([^}]*)\}\s*from\s*)?("\.\/[^"]+");/gy,
      (_, list = "", file) => `const {${pairs(list, "import")}} = require(${file});`,
    )
    .replace(
      /\bexport\s*\{([^}]*)\};\s*(?=(?:\/\*[^]*\*\/\s*)?$)/,
      (_, list) => `module.exports = {__esModule: true, ${pairs(list, "export")}};`,
    );
}
