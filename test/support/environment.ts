// The tests must not see the machine's git set-up, nor the variables of a hook or a workflow that runs them.
for (const name of Object.keys(process.env)) {
  if (/^(GIT_|GITHUB_|PRE_COMMIT|HUSKY$|NO_COLOR$|FORCE_COLOR$)/.test(name)) delete process.env[name];
}
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
});
