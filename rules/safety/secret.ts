import { exposedDocuments } from "./exposed.ts";
import { secretsOf } from "../../src/secrets/find.ts";
import { subjectOf } from "../../src/secrets/secret.ts";
import { isPersonal } from "../../src/support/paths.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { jsonAt } from "../examples.ts";

export default defineRule({
  id: "secret",
  severity: "error",
  summary: "An agent file holds a real credential",
  explanation: `A credential in an agent file is in git for good, and one in the instructions is also sent to the model in
every conversation. The patterns are those of [secretlint](https://github.com/secretlint/secretlint). A random-looking
value also counts where its name says that it is a key: after \`API_KEY\` or \`Authorization: Bearer\`, after a flag such as
\`--api-key\` among an MCP server's arguments or in a permission rule, and in a URL's \`?token=\`. So does a
password in a permission rule or another command of a JSON file, such as \`PGPASSWORD=…\` or \`mysql -p…\`, if it looks random.
One that only has letters and digits, and is for another machine, is a warning.

The rule searches every agent file, whether or not it parses or is in the right place, and also hook scripts, the detail
files in \`docs/agents\`, the instructions and MCP files of other clients such as Roo Code or Junie, and each skill with
its references and the files and folders that it names. Every report shows stars in place of a credential, also in other
rules' findings and with this rule off. The same goes for a value that might be one, such as a short password or a long
id in the path of an MCP server's URL.

Not reported: placeholders, variables, the password of a local database, and your own files that git does not track,
such as an ignored \`settings.local.json\`. In the prose of a Markdown file, where authors make up keys, a value that is
recognised only by the name before it is a warning.`,
  examples: () => {
    const server = (token: string): ReturnType<typeof jsonAt> =>
      jsonAt(".mcp.json", { mcpServers: { search: { command: "search-mcp", env: { SEARCH_API_KEY: token } } } });
    return { bad: server("q7Zp2Lk9Vx4Rb8Nw3Ty6Hd1s"), good: server("${SEARCH_API_KEY}") };
  },
  *check(project) {
    for (const document of exposedDocuments(project)) {
      if (isPersonal(document.path) && !project.snapshot.isTracked(document.path)) continue;
      for (const secret of secretsOf(document).filter(({ isCertain }) => isCertain)) {
        const { span, kind, mayBeExample } = secret;
        yield {
          at: span,
          subject: subjectOf(document, secret),
          severity: mayBeExample ? "warning" : undefined,
          message: `This looks like a real credential (${excerpt(kind)})`,
          help: "Revoke it, and take the new one from an environment variable.",
        };
      }
    }
  },
});
