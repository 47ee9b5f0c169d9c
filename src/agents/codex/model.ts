// All that Codex can load from a project, wherever in it the client is launched.
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { uniqueBy } from "../../support/collections.ts";
import { foldersOf, type Discovery } from "../common/discovery.ts";
import type { AgentModel, Delivery, Skill } from "../common/model.ts";
import { DEFAULT_NAMES } from "./config.ts";
import { launchIn, type Launch } from "./launch.ts";
import { codexSkillsIn } from "./skills.ts";

export class CodexModel implements AgentModel {
  /** In the root, and in each folder with instructions or a configuration. */
  readonly launches: readonly Launch[];
  readonly deliveries: readonly Delivery[];
  readonly documents: readonly Document[];
  readonly skills: readonly Skill[];

  constructor(sources: Sources, discovery: Discovery) {
    const configured = discovery.matching(/^\.codex\/config\.toml$/);
    const fallbacks = configured.flatMap(({ folder }) => launchIn(sources, folder).config.names);
    const folders = foldersOf([
      ...configured,
      ...discovery.matching(/^AGENTS(\.override)?\.md$/),
      ...discovery.named(fallbacks.filter((name) => !DEFAULT_NAMES.includes(name))),
    ]);
    this.launches = folders.map((folder) => launchIn(sources, folder));

    const isLinted = new Set(folders);
    const picks = this.launches.flatMap((launch) => launch.picks).filter(({ folder }) => isLinted.has(folder));
    const prompts = this.launches.flatMap(({ folder, config: { promptPath: path } }) =>
      path === undefined ? [] : [{ folder, path, document: documentAt(sources, path) }],
    );
    this.deliveries = uniqueBy([...prompts, ...picks], ({ path }) => path).flatMap(({ folder, path, document }) =>
      document ? [{ agent: "codex", document, path, kind: "instructions", folder, when: "always", start: 0 }] : [],
    );
    this.skills = foldersOf(discovery.matching(/^\.(agents|codex)(\/skills(\/|$)|$)/)).flatMap((folder) =>
      codexSkillsIn(sources, folder),
    );
    this.documents = this.launches.flatMap(({ config }) => config.documents);
  }
}
