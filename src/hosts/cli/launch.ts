#!/usr/bin/env node
// The executable. It runs the bundle with the bytecode that the build saved, which spares most of the start-up.
// Another version of V8 rejects that bytecode, and compiles the source as usual.
import fs from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "cli/main.bundle");
const script = new Script(fs.readFileSync(filename, "latin1"), {
  filename,
  cachedData: fs.readFileSync(`${filename}.bytecode`),
});
(script.runInThisContext() as (load: NodeJS.Require, file: string) => void)(require, filename);
