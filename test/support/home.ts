// A project with a home folder and a managed folder of its own.
import { BIN, Folder } from "./repository.ts";

/** What the person who runs the tests may have set for their own client. */
export const WITHOUT_CLIENT_VARIABLES = {
  CLAUDE_CONFIG_DIR: undefined,
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: undefined,
  CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: undefined,
};

export class WithHome extends Folder {
  readonly home = new Folder(this.path("../home"));
  /** In the home folder. */
  readonly memory = `.claude/projects/${this.root.replace(/[^a-zA-Z0-9]/g, "-")}/memory/MEMORY.md`;
  env = {};

  constructor(project: Folder, homeFiles = {}) {
    super(project.root);
    this.home.write(homeFiles);
  }

  override lint(...args) {
    const places = {
      HOME: this.home.root,
      USERPROFILE: this.home.root,
      AGENTS_LINT_MANAGED_DIR: this.path("../managed"),
    };
    return this.run(process.execPath, [BIN, ...args], { env: { ...WITHOUT_CLIENT_VARIABLES, ...places, ...this.env } });
  }
}
