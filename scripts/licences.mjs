// Writes the licence of each package that has code in the bundles.
import fs from "node:fs";
import path from "node:path";

/** `bundles` are esbuild's results, with their metafiles. */
export function writeLicences(root, bundles) {
  const inputs = bundles
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = new Set([...folders].map((folder) => noticeOf(path.join(root, folder))));
  const text = ["agents-lint bundles these packages.", ...[...notices].sort()].join(`\n\n${"-".repeat(80)}\n`);
  fs.writeFileSync(path.join(root, "dist/THIRD-PARTY-LICENSES.txt"), `${text}\n`);
}

function noticeOf(folder) {
  const read = (file) => fs.readFileSync(path.join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const texts = fs
    .readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice|third-?party-?notices)/i.test(file))
    .map(read);
  if (!license && !texts.length) throw new Error(`${name} has no licence, so it cannot be bundled`);
  const credit = author ? `By ${author.name ?? author}. ` : "";
  const body = texts.join("\n\n") || `${credit}The package names its licence and holds no text of it.`;
  return `${name} ${version}${license ? ` (${license})` : ""}\n\n${body}`;
}
