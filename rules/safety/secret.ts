import { secretsOf } from "../../src/secrets/find.ts";
import { excerpt } from "../../src/support/wording.ts";
import { defineRule } from "../define-rule.ts";
import { jsonAt } from "../examples.ts";

export default defineRule({
  id: "secret",
  severity: "error",
  summary: "An agent file holds a real credential",
  explanation: `A credential in an agent file is in git for good, and one in the instructions is also sent to the model in
every conversation. The patterns are those of [secretlint](https://github.com/secretlint/secretlint). In settings and MCP
entries, a random-looking value under a key such as \`API_KEY\` or \`Authorization\` counts too. Every report shows stars
in its place, also in other rules' findings and with this rule off.

Not reported: placeholders, variables, the password of a local database, and your own files that git does not have, such
as an ignored \`settings.local.json\`.`,
  examples: () => {
    const server = (token: string): ReturnType<typeof jsonAt> =>
      jsonAt(".mcp.json", { mcpServers: { search: { command: "search-mcp", env: { SEARCH_API_KEY: token } } } });
    return { bad: server("q7Zp2Lk9Vx4Rb8Nw3Ty6Hd1s"), good: server("${SEARCH_API_KEY}") };
  },
  *check({ documents, snapshot, isAtStake }) {
    for (const document of documents.filter(({ path }) => isAtStake(path))) {
      if (/\.local\.\w+$/.test(document.path) && !snapshot.isTracked(document.path)) continue;
      for (const { span, kind } of secretsOf(document)) {
        yield {
          at: span,
          // Enough to tell a new one from an old one, and too little to help guess it.
          subject: `${kind} ${document.slice(span).slice(-2)}`,
          message: `This looks like a real credential (${excerpt(kind)})`,
          help: "Revoke it, and take the new one from an environment variable.",
        };
      }
    }
  },
});
