# Records every conformance case against the newest clients, and fails if one of them behaves in a new way.
name: Newest clients

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  record:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - name: Let the recorder make its network namespace
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Record
        # Naming the shell makes a failure in the pipe fail the step.
        shell: bash
        run: npm run --silent record:newest | tee "$RUNNER_TEMP/record.log"
      - name: Summarise what changed
        if: ${{ !cancelled() }}
        run: |
          sed '/^same /d; s/^/    /' "$RUNNER_TEMP/record.log" >> "$GITHUB_STEP_SUMMARY"
          git diff > "$RUNNER_TEMP/recordings.patch"
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: recordings
          path: ${{ runner.temp }}/recordings.patch
