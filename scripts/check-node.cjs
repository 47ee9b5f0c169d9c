// Ends the process with one line if Node is too old. It runs before any other code, so its syntax suits any Node.
"use strict";
const needed = require("../package.json").engines.node.replace(">=", "");

if (process.versions.node.replace(/\d+/g, pad) < needed.replace(/\d+/g, pad)) {
  process.stderr.write(`agents-lint: needs Node ${needed} or later, and this is Node ${process.versions.node}\n`);
  // Claude Code takes a hook's exit code 2 for an order to keep working.
  process.exit(process.argv[2] === "hook" ? 1 : 2);
}

function pad(number) {
  return number.padStart(4, "0");
}
