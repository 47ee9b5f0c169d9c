import { textLinkTarget } from "../../src/agents/common/links.ts";
import { startOf } from "../../src/syntax/span.ts";
import { resolve } from "../../src/repo/resolve.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";

export default defineRule({
  id: "broken-symlink",
  severity: "error",
  summary: "A symbolic link leads nowhere, loops, or was committed as a text file",
  explanation: `An agent skips a dangling or looping link without a word. A link that passed through a checkout without
link support, which is git's default on Windows, becomes a file whose only text is the target's path: the model gets
that path and nothing else.

A link into a git-ignored folder or a submodule is not reported, since its target may only be missing here.`,
  examples: () => ({
    bad: { "CLAUDE.md": { link: "docs/agents.md" }, "AGENTS.md": "Prices are in cents.\n" },
    good: { "CLAUDE.md": { link: "AGENTS.md" }, "AGENTS.md": "Prices are in cents.\n" },
  }),
  *check(project) {
    const { graph, snapshot, isOutOfSight } = project;
    for (const { path } of graph.opened()) {
      const entry = snapshot.entry(path);
      const place = { at: startOf(path), subject: "" };
      if (entry?.kind === "link") {
        const { kind, path: target } = resolve(snapshot, path);
        const dangles =
          kind === "outside" ? !snapshot.existsOutside(target) : kind === "missing" && !isOutOfSight(target);
        const help = "Point it at a file that exists, or remove it.";
        const involves = [target];
        if (kind === "loop")
          yield { ...place, message: "Nothing is loaded: this link is part of a loop of links", help };
        if (dangles)
          yield {
            ...place,
            message: `Nothing is loaded: this link points to ${excerpt(entry.target, 200)}, which does not exist`,
            help: /\s$/.test(entry.target) ? "Make the link again: its target ends with a line end or a space." : help,
            involves,
          };
      }
      const target = entry?.kind === "file" ? textLinkTarget(project, path) : undefined;
      if (target === undefined) continue;
      const canImport = graph
        .fileAt(path)
        ?.loads.every(({ agent, kind }) => kind === "instructions" && graph.modelOf(agent)?.imports);
      yield {
        ...place,
        message: `${target} is not loaded: this is a text file that holds its path, not a link to it`,
        help: canImport
          ? `Replace its text with the import @${target}, which works on every system.`
          : "Run `git config core.symlinks true`, and replace the file with a symbolic link.",
      };
    }
  },
});
