- id: agents-lint
  name: agents-lint
  description: Blocks a commit that breaks CLAUDE.md, AGENTS.md, rules, subagents or skills
  entry: agents-lint --staged
  language: node
  # A commit that only deletes a source file can break the instructions too.
  always_run: true
  pass_filenames: false
  # The framework hides the output of a hook that passes, warnings included.
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
