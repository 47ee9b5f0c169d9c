import { expect, test } from "vitest";
import { stagedChange, workTreeChange } from "../../src/repo/change.ts";
import { Git } from "../../src/repo/git.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { resolve } from "../../src/repo/resolve.ts";
import { settle } from "../../src/repo/snapshot.ts";
import { folderSnapshot, workTreeSnapshot } from "../../src/repo/work-tree.ts";
import { repository } from "../support/repository.ts";

const files = {
  "a.md": "\uFEFFuno\r\n",
  "empty.md": "",
  'docs/año "1"\n.md': Buffer.from([0xff, 0, 10]),
  "docs/up": { link: "../a.md" },
  folder: { link: "docs" },
  loop: { link: "loop" },
  out: { link: "../elsewhere" },
};

const opening = {
  memory: () => memorySnapshot(files),
  folder: ({ root }) => folderSnapshot(root),
  "work tree": (git) => workTreeSnapshot(git),
  index: async (git) => (await stagedChange(git)).snapshot,
  "base of the index": async (git) => (await stagedChange(git)).bases[0].snapshot,
  commit: async (git) => (await workTreeChange(git, "HEAD")).bases[0].snapshot,
};

test.each(Object.entries(opening))("a snapshot of the %s shows the same project", async (_, open) => {
  const { root } = repository(files);
  const snapshot = await open(new Git(root, root));
  const seen = await settle([snapshot], () => ({
    files: snapshot.files().toSorted(),
    docs: snapshot.list("docs"),
    bytes: ["a.md", "empty.md", 'docs/año "1"\n.md'].map((file) => snapshot.read(file).bytes?.toString("hex")),
    resolved: ["folder/up", "loop", "out/x", "A.md"].map((path) => Object.values(resolve(snapshot, path)).join(" ")),
  }));
  expect(seen).toEqual({
    files: Object.keys(files).sort(),
    docs: ['año "1"\n.md', "up"],
    bytes: ["efbbbf756e6f0d0a", "", "ff000a"],
    resolved: ["file a.md", "loop loop", "outside ../elsewhere/x", "missing A.md"],
  });
});

test("the work tree holds what git would track, and the local files beside it", async () => {
  const repo = repository({ ".gitignore": "*.local.md\nbuild/\n", "gone.md": "x" });
  repo.write({ "new.md": "", "CLAUDE.local.md": "", "build/CLAUDE.local.md": "" }).sh("rm gone.md");
  for (const snapshot of [await workTreeSnapshot(new Git(repo.root, repo.root)), folderSnapshot(repo.root)]) {
    expect(snapshot.files().toSorted()).toEqual([".gitignore", "CLAUDE.local.md", "new.md"]);
  }
});

test("nothing that the repository configures is run", () => {
  const repo = repository({ "CLAUDE.md": "Text.\n", ".gitattributes": "* filter=x diff=x\n" });
  repo.stage({
    "CLAUDE.md": "@gone.md\n",
    ".claude/agents/a.md": '---js\n{ name: require("fs").writeFileSync("ran", "") }\n---\n',
  });
  repo.sh(
    "for key in core.fsmonitor filter.x.clean filter.x.smudge diff.x.textconv diff.external; do git config $key 'touch ran'; done",
  );
  for (const args of [[], ["--staged"], ["--staged", "--fix"], ["context"]]) expect(repo.lint(...args).stderr).toBe("");
  expect(repo.trySh("test -e ran").status).toBe(1);
});
