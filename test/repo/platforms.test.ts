// Other systems' paths and file systems, as far as they can be imitated.
import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { existingPath } from "../../src/hosts/lint-run.ts";
import { folderSnapshot } from "../../src/repo/work-tree.ts";
import { folder } from "../support/repository.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.doUnmock("node:path");
});

async function onWindows(module) {
  vi.resetModules();
  vi.doMock("node:path", async (original) => {
    const { win32 } = await original();
    return { ...win32, default: win32 };
  });
  return import(module);
}

test("Windows paths become project paths", async () => {
  const { projectPath } = await onWindows("../../src/repo/resolve.ts");
  const paths = ["c:\\SHOP\\docs\\a.md", "docs\\a.md", "C:/shop/docs/a.md", "C:\\shop", "C:\\other", "D:\\shop\\a.md"];
  expect(paths.map((path) => projectPath("C:\\shop", path))).toEqual([
    ...["docs/a.md", "docs/a.md", "docs/a.md", "", "../other", "../D:/shop/a.md"],
  ]);
});

test("a project inside a Windows work tree is named as git names it", async () => {
  const { Git } = await onWindows("../../src/repo/git.ts");
  expect(new Git("C:\\shop", "C:\\shop\\packages\\web").toProjectPath("packages/web/CLAUDE.md")).toBe("CLAUDE.md");
});

test("claudeMdExcludes matches a Windows path with forward slashes", async () => {
  const { excludesOf } = await onWindows("../../src/agents/claude/settings/excludes.ts");
  const { Document } = await import("../../src/syntax/document.ts");
  const settings = new Document("settings.json", { bytes: Buffer.from('{"claudeMdExcludes":["**/old/CLAUDE.md"]}') });
  expect(["old/CLAUDE.md", "CLAUDE.md"].map(excludesOf("C:\\shop", [settings]))).toEqual([true, false]);
});

test("where the disk ignores case, a name is still exact, and a typed path finds its file", () => {
  const project = folder({ "Docs/CLAUDE.md": "Text.\n" });
  vi.spyOn(fs, "existsSync").mockImplementation(
    (path) => path.toLowerCase() === project.path("docs/claude.md").toLowerCase(),
  );
  vi.spyOn(fs, "realpathSync").mockImplementation((path) => path);
  const snapshot = folderSnapshot(project.root);
  expect(snapshot.entry("docs/claude.md")).toBeUndefined();
  expect(existingPath(snapshot, project.path("docs/claude.md"), [])).toBe("Docs/CLAUDE.md");
});
