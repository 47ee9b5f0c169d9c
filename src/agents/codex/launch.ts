// What Codex loads when it is launched in one folder. It loads nothing later.
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { resolve } from "../../repo/resolve.ts";
import { childOf, leavesRoot } from "../../support/paths.ts";
import { chainFromMarker, fileAt } from "../common/discovery.ts";
import { configOf, type CodexConfig } from "./config.ts";

/** The one instruction file that Codex takes from a folder. */
export interface Pick {
  folder: string;
  path: string;
  /** The real path. */
  file: string;
  /** Undefined for a file outside the project, which we do not read. */
  document: Document | undefined;
  /** The folder's other instruction files, which this one keeps from loading. */
  hides: string[];
  /** The bytes that the files above it have spent. */
  spent: number;
  /** How many of its bytes fit. */
  kept: number;
  /** False if the part that fits is blank. */
  isSent: boolean;
}

export interface Launch {
  folder: string;
  chain: string[];
  config: CodexConfig;
  picks: Pick[];
  /** A looping link among the files that it tries. Then it loads none of them. */
  loop: string | undefined;
}

export function launchIn(sources: Sources, folder: string): Launch {
  const { snapshot } = sources;
  const chain = chainFromMarker(snapshot, folder, [".git"]);
  const config = configOf(sources, chain);
  const launch: Launch = { folder, chain, config, picks: [], loop: undefined };
  let spent = 0;
  for (const above of chain) {
    const paths = config.names.map((name) => childOf(above, name));
    const [path, ...hides] = paths.filter((each) => fileAt(snapshot, each) ?? resolve(snapshot, each).kind === "loop");
    if (path === undefined) continue;
    const file = fileAt(snapshot, path);
    if (file === undefined) {
      launch.loop ??= path;
      continue;
    }
    const document = leavesRoot(file) ? undefined : sources.open(file);
    const left = config.maxBytes - spent;
    const kept = Math.min(document?.size ?? 0, left);
    const isUnread = !document || "size" in document.contents;
    const isSent = isUnread ? left > 0 : /\S|\uFEFF/.test(keptText(document, kept));
    launch.picks.push({ folder: above, path, file, document, hides, spent, kept, isSent });
    if (isSent) spent += kept;
  }
  return launch;
}

/** The first `kept` bytes of a file. The client cuts there even inside a character. */
export function keptText({ contents, size, text }: Document, kept: number): string {
  return kept < size && "bytes" in contents ? contents.bytes.toString("utf8", 0, kept) : text;
}
