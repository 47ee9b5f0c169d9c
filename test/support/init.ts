import { expect } from "vitest";
import { folder } from "./repository.ts";

export const everything = (repo) =>
  repo.sh("find . -type f -not -path './.git/objects/*' -not -name index | sort | xargs cksum");

/** Runs `init` twice, since the second run must change nothing, and returns the first run. */
export function init(repo) {
  const first = repo.lint("init", "--yes");
  const after = everything(repo);
  expect(repo.lint("init", "--yes").status).toBe(first.status);
  expect(everything(repo)).toBe(after);
  return first;
}

/** A PATH without Node, as a graphical git client may have. */
export function pathWithOnlyGit() {
  const bin = folder();
  bin.sh('for name in git sh; do ln -s "$(command -v $name)" .; done');
  return bin.root;
}
