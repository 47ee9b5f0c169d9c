// ESLint keeps the layers in order. This keeps the files within a layer from importing each other in a circle.
import fs from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "./support/repository.ts";

const sources = ["src", "rules"]
  .flatMap((top) => fs.readdirSync(`${PROJECT}/${top}`, { recursive: true }).map((file) => `${top}/${file}`))
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"));

/** Imports of types count too. */
const importsOf = (file) =>
  Array.from(fs.readFileSync(`${PROJECT}/${file}`, "utf8").matchAll(/ from "(\.[^"]+\.ts)";$/gm), ([, target]) =>
    posix.join(posix.dirname(file), target),
  );

test("no file imports itself through others", () => {
  const [circles, visited] = [[], new Set()];
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    if (visited.has(file)) return;
    visited.add(file);
    for (const target of importsOf(file)) visit(target, [...trail, file]);
  };
  for (const file of sources) visit(file, []);
  expect(importsOf("src/context/graph.ts")).toContain("src/agents/registry.ts");
  expect(circles).toEqual([]);
});

test("a folder of src/agents imports only from itself and from common", () => {
  const strays = sources.flatMap((file) => {
    const own = /^src\/agents\/\w+\//.exec(file)?.[0];
    const isStray = (target) =>
      target.startsWith("src/agents/") && !target.startsWith(own) && !target.startsWith("src/agents/common/");
    return own ? importsOf(file).flatMap((target) => (isStray(target) ? `${file} -> ${target}` : [])) : [];
  });
  expect(strays).toEqual([]);
});
