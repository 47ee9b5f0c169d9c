name: agents-lint
description: Annotates what a change breaks in CLAUDE.md, AGENTS.md, rules, subagents and skills
branding: { icon: check-square, color: orange }

inputs:
  mode:
    description: '"changed" reports only what a pull request or push introduces, and "all" everything. "auto" is "changed" if the event brings a change, and otherwise "all"'
    default: auto
  fail-on:
    description: 'The lowest severity that fails the step: "error", "warning" or "never"'
    default: error
  config:
    description: A configuration file other than the project's agents-lint.config.json, relative to the workspace
    default: ""
  plugins:
    description: Plugins whose rules also run, one on each line. Each is a package, or a file relative to the workspace. Their code is executed
    default: ""
  working-directory:
    description: The project's folder, relative to the workspace
    default: .
  sarif-file:
    description: Where to write a SARIF report, relative to the workspace
    default: ""

outputs:
  errors:
    description: The number of errors
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: The number of warnings
    value: ${{ steps.lint.outputs.warnings }}
  advice:
    description: The number of pieces of advice
    value: ${{ steps.lint.outputs.advice }}
  startup-tokens:
    description: The estimated tokens that load at every start
    value: ${{ steps.lint.outputs.startup-tokens }}
  startup-tokens-change:
    description: How many tokens the change adds at start, negative if it saves some; empty if the whole project was checked
    value: ${{ steps.lint.outputs.startup-tokens-change }}

runs:
  using: composite
  steps:
    - name: Check the version of Node
      shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/check-node.cjs"
    - name: Build, unless this is a release
      shell: bash
      run: test -f "$GITHUB_ACTION_PATH/dist/action.js" || node "$GITHUB_ACTION_PATH/scripts/prepare.mjs" --no-hooks
    - id: lint
      name: Lint
      shell: bash
      env:
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_PLUGINS: ${{ inputs.plugins }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: node "$GITHUB_ACTION_PATH/dist/action.js"
