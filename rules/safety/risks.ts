// Tells which powers are dangerous, whichever client they are for.
import type { Access, Power } from "../../src/agents/common/powers.ts";
import { accessInWords, hookInWords, shownValue, type Quote } from "../../src/change/power-list.ts";
import { runsDownload } from "../../src/syntax/downloads.ts";

export interface Risk {
  message: string;
  help: string;
  /** "if-new" is a warning in the change that adds it and advice later, because teams often choose it knowingly. */
  weight: "always" | "if-new";
}

/** Allowing one of these with any arguments allows every command. */
const ANY_COMMAND = /^(\/(usr\/)?bin\/)?((ba|z|da)?sh( -c)?|eval|exec|env|sudo|xargs) ?\*$/;
const CREDENTIAL_FOLDER = /(^|[\s/])\.(ssh|aws|gnupg|kube|azure|config\/(gcloud|gh))($|[\s/*])/;
const CREDENTIAL_FILE =
  /(^|[\s/])(\.(netrc|git-credentials|pgpass|credentials\.json)|id_(rsa|ed25519|ecdsa))\*?($|\s)|~\/\.(npmrc|docker\/config\.json)/;
const DOTENV = /(^|\/)\.env(\*|\.(\*|local|prod(uction)?))?$/;
/** The whole disk, or a whole home folder. */
const EVERY_FILE = /^(~|\/(Users|home)(\/[^/]+)?|\/root)?\/\*\*$/;
const PRINTS_FILE = /^(cat|head|tail|less|more|grep|cp|scp|base64) /;
const LOCAL_HOST = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|host\.docker\.internal|[^.]+|.*\.localhost)$/;
const CREDENTIAL_WORD =
  /authorization|\bauth\b|cookie|bearer|token|api[-_]?key|secret|password|[?&]key=|:\/\/[^/@\s]+:[^/@\s]+@/i;

export function riskOf(power: Power, quote: Quote): Risk | undefined {
  const { kind, name, access, command, effect, risk, restricts } = power;
  if (access && !restricts) return riskOfAccess(power, access, quote);
  const what =
    {
      hook: `The ${hookInWords(power, [], quote)}`,
      "mcp-server": `The MCP server ${quote(name)}`,
      script: "This hook script",
    }[kind as string] ?? quote(name);
  if (command && runsDownload(command))
    return {
      message: `${what} downloads code and runs it, so whoever controls that address can run anything on the user's machine`,
      help: "Keep the script in the repository, or install a pinned version from a package registry.",
      // A script often installs a missing tool in this way, as that tool's own manual says.
      weight: kind === "script" ? "if-new" : "always",
    };
  const host = kind === "script" ? undefined : hostOfPlainCredential(power);
  if (host)
    return {
      message: `${what} sends a credential to ${quote(host)} over plain HTTP, where anyone on the network can read it`,
      help: "Use an https:// address.",
      weight: "always",
    };
  if (!risk) return undefined;
  const isLocal = LOCAL_HOST.test(/^\w+:\/\/([^/:]+)/.exec(power.value ?? "")?.[1] ?? "");
  return {
    message: `${quote(name)} is ${shownValue(power, quote)}, which ${effect}`,
    help: "Remove it from the shared file. Whoever needs it can put it in their own settings.",
    weight: isLocal ? "if-new" : risk,
  };
}

function riskOfAccess({ kind, name, value, scope }: Power, access: Access, quote: Quote): Risk | undefined {
  const { action, target } = access;
  const rule = quote(kind === "allow" ? name : value);
  // Most skills that list their tools name the whole shell, and mean it.
  if (action === "run" && (target === "*" || ANY_COMMAND.test(target)) && scope?.kind !== "definition")
    return {
      message: `${rule} lets the agent run any command without asking`,
      help: "Replace it with a rule for each command that the agent needs.",
      weight: "always",
    };
  const isPath = action === "read" || action === "edit";
  const opensCredentials =
    ((isPath || PRINTS_FILE.test(target)) &&
      (CREDENTIAL_FOLDER.test(target) || CREDENTIAL_FILE.test(target)) &&
      !/\.pub$|(known_hosts|\/config)$/.test(target)) ||
    (isPath && EVERY_FILE.test(target));
  if (!opensCredentials && !(action === "read" && DOTENV.test(target))) return undefined;
  return {
    message: `${rule} lets the agent ${accessInWords(access, quote)} without asking, and credentials are kept there`,
    help: "Remove it, or narrow it to the files that the work needs.",
    // The agent may read a file of the project anyway.
    weight: opensCredentials ? "always" : "if-new",
  };
}

/** The host, if a request or a command sends something like a token to another machine without encryption. */
function hostOfPlainCredential({ request, command = "" }: Power): string | undefined {
  const text = request ? [request.url, ...Object.entries(request.headers).flat()].join(" ") : command;
  const host = /\b(?:http|ws):\/\/(?:[^/@\s]{1,500}@)?(\[[^\]]{1,50}\]|[^\s/:"'?}]+)/i.exec(
    request?.url ?? command,
  )?.[1];
  return host && !LOCAL_HOST.test(host) && !host.includes("$") && CREDENTIAL_WORD.test(text) ? host : undefined;
}
