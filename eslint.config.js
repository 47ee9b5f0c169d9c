import js from "@eslint/js";
import parser from "@typescript-eslint/parser";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** The flow runs one way: each layer may import those before it. */
const LAYERS = [
  "support",
  "repo",
  "syntax",
  "scripts",
  "secrets",
  "prose",
  "agents",
  "context",
  "claims",
  "change",
  "refactor",
  "rules",
  "review",
  "engine",
  "report",
  "hosts",
];

/** Only snapshots and hosts touch the disk or git, so that a rule judges every kind of snapshot alike. */
const IMPURE = "^(node:)?(fs|child_process|os|net|https?|process)(/|$)|^simple-git$|^write-file-atomic$";
const IMPURE_SNAPSHOTS = "/repo/(?!(snapshot|resolve|memory|gitignore|words|own-version)\\.ts)";

function boundaries(layer, index) {
  const later = LAYERS.slice(index + 1).join("|");
  const isPure = !["repo", "hosts"].includes(layer);
  const patterns = [
    later && {
      regex: `^\\.\\./(.*/)?(${later})/`,
      // A kind of claim is handed a change, to say what that did to a claim.
      ...(layer === "claims" && { allowImportNames: ["Change", "Past"] }),
      message: `${layer} may not import a later layer.`,
    },
    isPure && { regex: IMPURE, message: "Ask the snapshot instead." },
    isPure &&
      layer !== "engine" && {
        regex: IMPURE_SNAPSHOTS,
        allowTypeImports: true,
        message: "Use the Snapshot that you were given.",
      },
  ];
  return {
    files: [layer === "rules" ? "rules/**" : `src/${layer}/**`],
    rules: {
      "@typescript-eslint/no-restricted-imports": ["error", { patterns: patterns.filter(Boolean) }],
      "no-restricted-globals": !isPure ? "off" : ["error", "process", "console"],
    },
  };
}

export default defineConfig(
  { ignores: ["dist/", "examples/"] },
  js.configs.recommended,
  {
    languageOptions: {
      globals: {
        process: "readonly",
        console: "readonly",
        Buffer: "readonly",
        URL: "readonly",
        performance: "readonly",
      },
    },
  },
  { files: ["**/*.ts"], extends: [typescript.configs.recommended], languageOptions: { parser } },
  {
    files: ["src/**/*.ts", "rules/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-non-null-assertion": "error",
      // Snapshots and sources are records of plain functions, which are taken apart freely.
      "@typescript-eslint/unbound-method": "off",
      "max-lines": ["error", 250],
    },
  },
  LAYERS.map(boundaries),
);
