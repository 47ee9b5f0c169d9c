// `opencode-config` says that OpenCode does not start exactly where the real client refused the files.
import { expect, test } from "vitest";
import { findingsOf } from "../support/memory.ts";
import { readProbes } from "./probes/kinds.mjs";

test("opencode", () => {
  const refuses = (files) =>
    findingsOf(files).some(
      ({ severity, message }) => severity === "error" && message.startsWith("OpenCode does not start"),
    );
  const wrong = readProbes("opencode").filter(({ input, works }) => works === undefined || refuses(input) === works);
  expect(wrong.map((probe) => JSON.stringify(probe))).toEqual([]);
}, 120_000);
