// The findings about the other clients' set-up agree with what the real clients did.
import { expect, test } from "vitest";
import { lint } from "../../src/engine/lint.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { configOf } from "../support/memory.ts";
import { filesOf, PROBED_CLIENTS, readProbes } from "./probes/setup/probes.mjs";

function agrees(probe) {
  const isExecutable = (path) => !!probe.executables?.includes(path);
  const { findings } = lint({ ...memorySnapshot(filesOf(probe)), isExecutable }, configOf());
  const isReported = findings.some(({ rule }) => ["hook-never-blocks", "hook-fragile"].includes(rule));
  if (probe.isGuard) return isReported === (probe.result === "fails");
  const saysStops = findings.some(({ message }) => message.includes("does not start"));
  if (probe.result === "works") return !saysStops && findings.every(({ severity }) => severity !== "error");
  return probe.result === "stops" ? saysStops : probe.result === "fails" && findings.length > 0 && !saysStops;
}

test.each(PROBED_CLIENTS)(
  "%s",
  (client) => {
    // A probe that is `unreported` fails in a way that we knowingly let pass.
    const wrong = readProbes(client).filter((probe) => agrees(probe) === !!probe.unreported);
    expect(wrong.map((probe) => JSON.stringify(probe))).toEqual([]);
  },
  120_000,
);
