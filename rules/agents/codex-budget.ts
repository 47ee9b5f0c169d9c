import { codex } from "../../src/agents/codex/agent.ts";
import { BYTES_KEY, CONFIG_FILE } from "../../src/agents/codex/keys.ts";
import { keptText, type Launch, type Pick } from "../../src/agents/codex/launch.ts";
import { startOf } from "../../src/syntax/span.ts";
import { groupBy, uniqueBy } from "../../src/support/collections.ts";
import { count, formatNumber, listOf } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "codex-budget",
  severity: "warning",
  summary: "The AGENTS.md files that Codex loads together are over 32 KiB, so it cuts them short",
  explanation: `Codex joins one file from each folder between the root and the launch folder, and stops at 32,768 bytes
or at the project's \`${BYTES_KEY}\`. Comments and front matter count. It starts at the root, so what gets lost is the
end of a file and the most specific files. The model is not told.

The finding points at the line where the cut falls, and names the deeper files that are dropped.`,
  examples: () => {
    const notes = `${"Prices are in cents, and tax is added at checkout. ".repeat(400)}\n`;
    const api = `${"Each handler validates its input before it does any work. ".repeat(300)}\n`;
    return {
      bad: { "AGENTS.md": notes, "api/AGENTS.md": api },
      good: { "AGENTS.md": "Prices are in cents.\n", "api/AGENTS.md": "Handlers validate their input.\n" },
    };
  },
  alsoSilencedAt: "file",
  *check({ graph }) {
    const cuts = (graph.modelOf(codex)?.launches ?? []).flatMap(cutOf);
    for (const alike of groupBy(cuts, ({ pick }) => pick.file).values()) {
      const [first] = alike;
      const document = first?.pick.document;
      if (!first || !document) continue;
      const { pick, launch } = first;
      const above = launch.picks.slice(0, launch.picks.indexOf(pick)).filter(({ isSent }) => isSent);
      const dropped = uniqueBy(
        alike.flatMap((cut) => cut.dropped),
        ({ path }) => path,
      );
      const lost = document.size - pick.kept;
      const loss = pick.kept ? `cuts this file here and drops its last ${count(lost, "byte")}` : "drops this file";
      const spent = pick.spent ? `, and the files above it take ${formatNumber(pick.spent)}` : "";
      const deeper = dropped.length ? `. It also drops ${listOf(dropped.map(({ path }) => path))}` : "";
      const offset = Math.min(keptText(document, pick.kept).replace(/\uFFFD$/, "").length, document.text.length);
      yield {
        at: document.lineAt(offset),
        subject: "",
        amount: dropped.reduce((sum, each) => sum + (each.document?.size ?? 0), lost),
        message: `Codex ${loss}: it loads at most ${count(launch.config.maxBytes, "byte")} in all${spent}${deeper}`,
        help: `Shorten ${above.length ? "this file or those above it" : "it"}, or raise ${BYTES_KEY} in ${CONFIG_FILE}.`,
        related: [
          ...above.map(({ file, kept }) => ({ at: startOf(file), message: `takes ${count(kept, "byte")}` })),
          ...dropped.slice(0, 20).map(({ path }) => ({ at: startOf(path), message: "dropped" })),
        ],
        involves: launch.config.documents.map(({ path }) => path),
      };
    }
  },
});

/** The first file of a chain that loses more than white space. A budget of 0 turns the files off on purpose. */
function cutOf(launch: Launch): { launch: Launch; pick: Pick; dropped: Pick[] }[] {
  const [pick, ...dropped] = launch.picks.filter(
    ({ document, kept }) =>
      document &&
      kept < document.size &&
      (!("bytes" in document.contents) || /\S/.test(document.contents.bytes.toString("utf8", kept))),
  );
  return pick && launch.config.maxBytes ? [{ launch, pick, dropped }] : [];
}
