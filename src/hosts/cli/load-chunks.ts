// Runs the command line's chunks, each with the bytecode that the build saved, which spares most of the start-up.
// Another version of V8 rejects that bytecode, and compiles the source as usual.
import fs from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

type Chunk = (
  module: { exports: object },
  load: (name: string) => unknown,
  importModule: (url: string) => unknown,
  file: string,
) => void;

/** Returns the scripts by their file's path. More join as the run loads them. */
export function launch(folder: string, loadBuiltIn: NodeJS.Require): ReadonlyMap<string, Script> {
  const scripts = new Map<string, Script>();
  const loaded = new Map<string, object>();
  const load = (name: string): unknown => {
    if (!name.startsWith("./")) return loadBuiltIn(name);
    if (!loaded.has(name)) {
      const filename = join(folder, "cli", name);
      const cachedData = fs.readFileSync(`${filename}.bytecode`);
      const script = new Script(fs.readFileSync(filename, "latin1"), { filename, cachedData });
      const module = { exports: {} };
      scripts.set(filename, script);
      // Code that comes from saved bytecode cannot import by itself.
      (script.runInThisContext() as Chunk)(module, load, (url) => import(url), filename);
      // A copy, since each export is a getter, and none of them changes.
      loaded.set(name, { ...module.exports, __esModule: true });
    }
    return loaded.get(name);
  };
  load("./main.chunk");
  return scripts;
}
