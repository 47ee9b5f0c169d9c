// Makes a checkout runnable. npm calls this after an install, and the Action calls it on a checkout without dist/.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const root = path.join(import.meta.dirname, "..");
const has = (name) => fs.existsSync(path.join(root, name));

// A global install from git, which is what the pre-commit framework does, comes here without the build's dependencies.
const isBare = !has("node_modules/esbuild");
if (isBare) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location|omit)$/i.test(name)),
  );
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { cwd: root, env, stdio: ["ignore", 2, 2] });
}
await import("./build.mjs");

if (!isBare && has(".git") && !process.argv.includes("--no-hooks")) {
  const { default: husky } = await import("husky");
  husky();
}
