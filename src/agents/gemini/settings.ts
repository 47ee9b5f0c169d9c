// The keys of `.gemini/settings.json` that decide which instructions Gemini CLI loads.
import { scalarOf, stringOf, stringsOf, valueOf, type Data } from "../../syntax/data.ts";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { parseJsonWithComments } from "../../syntax/json.ts";
import { childOf } from "../../support/paths.ts";
import type { Fault } from "../common/fault.ts";
import { rejectionsOf } from "../common/setup/faults.ts";
import { SETTINGS_FILE, SETTINGS_FORMAT } from "./setup.ts";

export const DEFAULT_NAME = "GEMINI.md";

export interface GeminiSettings {
  document: Document | undefined;
  data: Data | undefined;
  /** In each folder, all of these are read. They may be paths. */
  names: string[];
  /** What marks the highest folder that the client looks in. */
  markers: string[];
  /** Folders that count as launch folders too. */
  included: string[];
  isFlat: boolean;
  honoursGitignore: boolean;
  /** The names of the ignore files that count besides `.gitignore`. */
  ignoreFiles: string[];
  /** Why the client does not start. */
  refusal: Fault | undefined;
}

/** The settings for a launch in this folder. The client reads no settings file above it. */
export function settingsIn(sources: Sources, launchFolder: string): GeminiSettings {
  const document = documentAt(sources, childOf(launchFolder, SETTINGS_FILE));
  const parsed = document?.parsed(parseJsonWithComments) ?? {};
  const context = valueOf(parsed.data, "context");
  const filtering = valueOf(context, "fileFiltering");
  const strings = (data: Data | undefined): string[] => stringsOf(data).flatMap(({ value }) => value.trim() || []);
  const isOn = (key: string): boolean => scalarOf(valueOf(filtering, key)) !== false;
  const markers = valueOf(context, "memoryBoundaryMarkers");
  return {
    document,
    data: parsed.data,
    names: [...new Set([...strings(valueOf(context, "fileName")), DEFAULT_NAME])],
    markers: markers ? strings(markers) : [".git"],
    included: strings(valueOf(context, "includeDirectories")),
    isFlat: stringOf(valueOf(context, "importFormat")) === "flat",
    honoursGitignore: isOn("respectGitIgnore"),
    ignoreFiles: [
      ...(isOn("respectGeminiIgnore") ? [".geminiignore"] : []),
      ...strings(valueOf(filtering, "customIgnoreFilePaths")),
    ],
    refusal: document && rejectionsOf(SETTINGS_FORMAT, document)[0],
  };
}
