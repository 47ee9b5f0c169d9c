// Runs the command line's chunks, each with the bytecode that the build saved, which spares most of the start-up.
// Another version of V8 rejects that bytecode, and compiles the source as usual.
import fs from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { cached } from "../../support/collections.ts";
import { withDefaultFlags } from "./native-patterns.ts";

type Chunk = (
  module: { exports: object },
  load: (name: string) => unknown,
  importModule: (url: string) => unknown,
  file: string,
) => void;

/** Returns the scripts by their file's path. More join as the run loads them. */
export function launch(folder: string, loadBuiltIn: NodeJS.Require): ReadonlyMap<string, Script> {
  const scripts = new Map<string, Script>();
  const run = (filename: string): object => {
    const cachedData = fs.readFileSync(`${filename}.bytecode`);
    const script = withDefaultFlags(() => new Script(fs.readFileSync(filename, "latin1"), { filename, cachedData }));
    const module = { exports: {} };
    scripts.set(filename, script);
    // Code that comes from saved bytecode cannot import by itself.
    (script.runInThisContext() as Chunk)(module, load, (url) => import(url), filename);
    return module.exports;
  };
  const loaded = new Map<string, unknown>();
  const load = (name: string): unknown =>
    cached(loaded, name, () =>
      name.startsWith("./") ? run(join(folder, "cli", name)) : withDefaultFlags((): unknown => loadBuiltIn(name)),
    );
  // Node loads the code for a stream when the stream is first used.
  withDefaultFlags(() => process.stdout);
  load("./main.chunk");
  return scripts;
}
