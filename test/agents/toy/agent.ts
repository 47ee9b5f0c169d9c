// The agent from "Add an agent" in docs/extending.md.
import { rulesIn, wholeFileAt } from "../../../src/agents/common/loads.ts";

export const toy = {
  id: "toy",
  title: "Toy",
  mainFiles: ["TOY.md"],
  folders: [".toy"],
  files: [/TOY\.md/, /\.toy\/.*/],
  signs: /^(TOY\.md$|\.toy\/)/,
  opens: /^TOY\.md$/,
  budgetHelp: "Move text from TOY.md to rules with `files`.",
  load: (workspace) => ({
    loads: [
      ...workspace.discovery.matching(/^TOY\.md$/).flatMap((file) => wholeFileAt(workspace, file)),
      ...rulesIn(workspace, "", { folder: ".toy/rules", suffix: ".md", key: "files" }),
    ],
  }),
};
