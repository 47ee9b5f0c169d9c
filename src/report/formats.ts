import type { Report, Terminal } from "./report.ts";

type Formatter = (report: Report, terminal: Terminal) => string;

const LOADERS = {
  pretty: async () => (await import("./pretty.ts")).formatPretty,
  json: async () => (await import("./json.ts")).formatJson,
  github: async () => (await import("./github.ts")).formatGithub,
  sarif: async () => (await import("./sarif.ts")).formatSarif,
  markdown: async () => (await import("./markdown.ts")).formatMarkdown,
  gitlab: async () => (await import("./gitlab.ts")).formatGitlab,
} satisfies Record<string, () => Promise<Formatter>>;

export type Format = keyof typeof LOADERS;

export const FORMATS = Object.keys(LOADERS);

export function loadFormatter(format: Format): Promise<Formatter> {
  return LOADERS[format]();
}
