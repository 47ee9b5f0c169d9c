// The keys of `.codex/config.toml` that decide which instructions Codex loads.
import { fieldOf, scalarOf, stringOf, stringsOf, type Field } from "../../syntax/data.ts";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { parseToml } from "../../syntax/toml.ts";
import { projectPath } from "../../repo/resolve.ts";
import { childOf, folderOf } from "../../support/paths.ts";
import { excerpt } from "../../support/wording.ts";
import { fileAt } from "../common/discovery.ts";
import type { Fault } from "../common/fault.ts";
import { rejectionsOf } from "../common/setup/faults.ts";
import type { SetupFault } from "../common/setup/format.ts";
import { valueAt } from "../common/setup/read.ts";
import { BYTES_KEY, CONFIG_FILE, NAMES_KEY, PROMPT_KEY } from "./keys.ts";
import { CONFIG_FORMAT } from "./setup.ts";

export const DEFAULT_NAMES = ["AGENTS.override.md", "AGENTS.md"];
const DEFAULT_BYTES = 32_768;

export interface CodexConfig {
  documents: Document[];
  /** In each folder, the first of these that exists is read. */
  names: string[];
  maxBytes: number;
  /** The file that replaces the client's own prompt. */
  promptPath?: string | undefined;
  /** Set if that file does not exist. */
  missingPrompt?: Fault | undefined;
  /** Why the client does not start. */
  refusal?: Fault | undefined;
}

/** Merges the configuration files of these folders. For each key, the deepest file that has it wins. */
export function configOf(sources: Sources, chain: readonly string[]): CodexConfig {
  const layers = chain.flatMap((folder) => {
    const path = childOf(folder, CONFIG_FILE);
    const document = documentAt(sources, path);
    return document ? [{ path, document }] : [];
  });
  const setting = (key: string): (Field & { path: string }) | undefined =>
    layers
      .flatMap(({ path, document }) => {
        const field = fieldOf(document.parsed(parseToml).data, key);
        return field ? [{ ...field, path }] : [];
      })
      .at(-1);

  const fallbacks = stringsOf(setting(NAMES_KEY)?.value).map(({ value }) => value.trim());
  const bytes = scalarOf(setting(BYTES_KEY)?.value);
  const prompt = setting(PROMPT_KEY);
  const written = stringOf(prompt?.value);
  const promptPath =
    prompt && written && !/^(~|\/|\w:)/.test(written)
      ? projectPath(sources.snapshot.root, childOf(folderOf(prompt.path), written))
      : undefined;
  const missingPrompt =
    prompt &&
    promptPath !== undefined &&
    !fileAt(sources.snapshot, promptPath) &&
    !sources.snapshot.isHidden(promptPath)
      ? {
          at: prompt.keySpan,
          reason: `${PROMPT_KEY} names ${excerpt(promptPath, 200)}, which does not exist`,
          help: "Correct the path, which is relative to the .codex folder.",
        }
      : undefined;
  // The client merges the files before it judges the values, so a deeper file can mend a wrong one.
  const rejections = layers.flatMap(({ document }, index) =>
    document
      .parsed(rejectionsIn)
      .filter(
        ({ subject }) =>
          !layers.slice(index + 1).some((deeper) => valueAt(deeper.document.parsed(parseToml).data, subject)),
      ),
  );
  return {
    documents: layers.map(({ document }) => document),
    names: [...new Set([...DEFAULT_NAMES, ...fallbacks.filter((name) => name && !name.includes("/"))])],
    maxBytes: typeof bytes === "number" && bytes >= 0 ? bytes : DEFAULT_BYTES,
    promptPath,
    missingPrompt,
    refusal: rejections[0] ?? missingPrompt,
  };
}

function rejectionsIn(document: Document): SetupFault[] {
  return rejectionsOf(CONFIG_FORMAT, document);
}
