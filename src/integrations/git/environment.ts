/** The variables that tie git to one repository. Git sets some of them for its hooks. */
const REPOSITORY_VARIABLE =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|GRAFT_FILE|SHALLOW_FILE|CONFIG)$/;

/** With this environment, git finds its repository from the folder that it runs in. */
export function withoutRepository(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLE.test(name)),
  );
}

/** Settings given this way reach git's own lazy fetches, and no file or command line. */
export function withGitConfig(
  env: NodeJS.ProcessEnv,
  settings: readonly [key: string, value: string][],
): NodeJS.ProcessEnv {
  const first = Number(env.GIT_CONFIG_COUNT ?? 0);
  const result: NodeJS.ProcessEnv = { ...env, GIT_CONFIG_COUNT: `${first + settings.length}` };
  for (const [index, [key, value]] of settings.entries()) {
    result[`GIT_CONFIG_KEY_${first + index}`] = key;
    result[`GIT_CONFIG_VALUE_${first + index}`] = value;
  }
  return result;
}
