// The files that only Copilot in VS Code reads, as its documentation describes them.
import { excerpt } from "../../support/wording.ts";
import { itemsOf, lastFieldsOf, scalarOf, stringOf, valueOf, type Data } from "../../syntax/data.ts";
import type { Power } from "../common/powers.ts";
import type { SetupFault, SetupFile, SetupFormat } from "../common/setup/format.ts";
import { localOrRemote } from "../common/setup/servers.ts";

const reader = "VS Code";

export const VS_CODE_SETUP: readonly SetupFormat[] = [
  // https://code.visualstudio.com/docs/copilot/reference/mcp-configuration
  {
    kind: "settings",
    paths: [".vscode/mcp.json"],
    syntax: "jsonc",
    reader,
    rejection: { effect: "cannot read this file" },
    servers: { under: ["servers"], schema: localOrRemote },
    faults: undeclaredInputs,
  },
  // https://code.visualstudio.com/docs/copilot/reference/copilot-settings
  {
    kind: "settings",
    paths: [".vscode/settings.json"],
    passesOver: ({ text }) => !/"chat\.tools\.[\w.]*autoApprove"/.test(text),
    syntax: "jsonc",
    reader,
    powers: approvals,
  },
  // https://code.visualstudio.com/docs/copilot/customization/prompt-files
  {
    kind: "command",
    paths: [".github/prompts/**/*.prompt.md"],
    syntax: "lenient-front-matter",
    reader,
    keys: {
      known: { "": "name description argument-hint agent mode model tools" },
      instead: { "allowed-tools": "tools" },
    },
  },
  {
    kind: "subagent",
    paths: [".github/chatmodes/*.chatmode.md"],
    syntax: "lenient-front-matter",
    reader,
    tools: { key: "tools" },
  },
];

function undeclaredInputs({ document, data }: SetupFile): SetupFault[] {
  const declared = new Set(itemsOf(valueOf(data, "inputs")).map((input) => stringOf(valueOf(input, "id"))));
  return textsIn(valueOf(data, "servers")).flatMap(({ span }) =>
    Array.from(document.slice(span).matchAll(/\$\{input:([^}]{1,100})\}/g), ([, id = ""]) => id)
      .filter((id) => !declared.has(id))
      .map((id) => ({
        ...{ at: span, subject: `input ${id}`, outcome: { effect: "cannot ask for this value" } },
        reason: `\`inputs\` has no entry with the id \`${excerpt(id)}\``,
        help: "Add that entry, or take the value from the environment with ${env:NAME}.",
      })),
  );
}

function textsIn(data: Data | undefined): Data[] {
  if (data?.kind === "scalar") return [data];
  return [...itemsOf(data), ...lastFieldsOf(data).map(({ value }) => value)].flatMap(textsIn);
}

/** A key of the terminal's list is the start of a command, or a regular expression between slashes. */
function approvals({ data }: SetupFile): Power[] {
  const forAll = lastFieldsOf(data).filter(
    ({ key, value }) => /^chat\.tools\.(global\.)?autoApprove$/.test(key) && scalarOf(value) === true,
  );
  const commands = lastFieldsOf(valueOf(data, "chat.tools.terminal.autoApprove"));
  return [
    ...forAll.map(({ key, value }): Power => ({
      ...{ kind: "setting", name: key, value: "true", at: value.span },
      ...{ effect: "asks to run every tool without a prompt", risk: "always" },
    })),
    ...commands.flatMap(({ key, keySpan, value }): Power[] => {
      const isApproved = scalarOf(valueOf(value, "approve") ?? value);
      if (typeof isApproved !== "boolean") return [];
      const target = /^\/\^?\.[*+]\$?\/\w*$/.test(key) ? "*" : key.startsWith("/") ? key : `${key} *`;
      return [
        {
          kind: isApproved ? "allow" : "ask",
          name: key,
          at: keySpan,
          access: { action: "run", target },
          restricts: !isApproved,
        },
      ];
    }),
  ];
}
