# Tags a built copy, so that users of the Action do not wait for a build. The bundle never lands on main.
name: Release

on:
  workflow_dispatch:

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: bash .ci/run
      - name: Tag the built copy with the version in package.json
        env:
          GH_TOKEN: ${{ github.token }}
          GIT_AUTHOR_NAME: github-actions[bot]
          GIT_AUTHOR_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
          GIT_COMMITTER_NAME: github-actions[bot]
          GIT_COMMITTER_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
        run: |
          tag="v$(node -p 'require("./package.json").version')"
          git checkout --detach
          git add --force dist
          git commit --no-verify --message "Build $tag"
          git push origin "HEAD:refs/tags/$tag"
          git push --force origin "HEAD:refs/tags/${tag%%.*}"
          gh release create "$tag" --generate-notes "$(HUSKY=0 npm pack --silent)"
