// The rules on settings, hooks, MCP and plugins report an error exactly where the real client failed.
import { expect, test } from "vitest";
import { findingsOf } from "../support/memory.ts";
import { KINDS, readProbes } from "./probes/kinds.mjs";

test.each(Object.entries(KINDS))(
  "%s",
  (kind, { files, rules }) => {
    const probes = readProbes(kind);
    expect(probes.filter(({ works }) => works === undefined)).toEqual([]);
    const isReported = ({ input }) => findingsOf(files(input)).some(({ rule }) => rules.includes(rule));
    const wrong = probes.filter((probe) => isReported(probe) === probe.works);
    expect(wrong.map((probe) => JSON.stringify(probe))).toEqual([]);
  },
  120_000,
);
