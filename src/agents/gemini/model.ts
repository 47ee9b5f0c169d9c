// All that Gemini CLI can load from a project, launched at its root or in a folder with settings of its own.
import type { Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { uniqueBy } from "../../support/collections.ts";
import { isWithin, joinPath } from "../../support/paths.ts";
import { foldersOf, type Discovery } from "../common/discovery.ts";
import type { AgentModel, Delivery, Skill } from "../common/model.ts";
import type { Import } from "./imports.ts";
import { Session, type ContextLoad } from "./session.ts";
import { DEFAULT_NAME } from "./settings.ts";
import { geminiSkillsIn } from "./skills.ts";

/** What is in context for work in one folder. */
export interface Visit {
  session: Session;
  folder: string;
  loads: ContextLoad[];
}

export class GeminiModel implements AgentModel {
  /** The root's comes first. */
  readonly sessions: readonly Session[];
  readonly visits: readonly Visit[];
  readonly imports: readonly Import[];
  readonly deliveries: readonly Delivery[];
  readonly documents: readonly Document[];
  readonly skills: readonly Skill[];

  constructor(sources: Sources, discovery: Discovery) {
    const launchFolders = foldersOf(discovery.matching(/^\.gemini\/settings\.json$/));
    this.sessions = launchFolders.map((folder) => new Session(sources, folder));
    const names = this.sessions.flatMap(({ settings }) => settings.names.map((name) => joinPath("", name)));
    const folders = foldersOf([
      ...discovery.matching(/^(GEMINI\.md|\.gemini\/settings\.json)$/),
      ...discovery.named([...new Set(names)].filter((name) => name !== DEFAULT_NAME)),
    ]);
    this.visits = this.sessions.flatMap((session) =>
      folders
        .filter((folder) => isWithin(session.launchFolder, folder))
        .map((folder) => ({ session, folder, loads: session.loadsFor(folder) })),
    );

    const isLinted = new Set(folders);
    const loads = uniqueBy(
      this.visits.flatMap((visit) => visit.loads).filter(({ folder }) => isLinted.has(folder)),
      ({ path }) => path,
    );
    this.imports = loads.flatMap(({ loaded }) => loaded.flatMap(({ imports }) => imports));
    this.deliveries = loads.flatMap(({ folder, loaded }) =>
      loaded.flatMap(({ path, document, importer }): Delivery[] => {
        const kind = importer ? "import" : "instructions";
        return document ? [{ agent: "gemini", document, path, kind, folder, when: "always", start: 0 }] : [];
      }),
    );
    const skillFolders = foldersOf(discovery.matching(/^\.gemini\/(skills\/|settings\.json$)/));
    this.skills = skillFolders.flatMap((folder) => geminiSkillsIn(sources, folder));
    this.documents = [
      ...loads.flatMap(({ loaded, file }) => (loaded.length ? [] : [sources.open(file)])),
      ...this.sessions.flatMap(({ settings }) => settings.document ?? []),
    ];
  }
}
