/** What every project shares. */
export const project = {
  roots: ['<rootDir>/__tests__'],
  extensionsToTreatAsEsm: ['.ts'],
  // It only strips types. `npm run typecheck` checks them.
  transform: {
    '\\.ts$': [
      '@swc/jest',
      { jsc: { target: 'es2023', experimental: { keepImportAttributes: true } } },
    ],
  },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
};

export const run = {
  globalSetup: '<rootDir>/__tests__/support/set-up.js',
  // The tests mostly wait for git and other processes.
  maxWorkers: '100%',
  // A large worker is slow to start a process, and Jest's grow with each file.
  workerIdleMemoryLimit: '150MB',
  testTimeout: 120_000,
};

/** These run the bundles, a server or much of git. */
const END_TO_END =
  '/__tests__/(e2e/|integrations/|support/|model/|docs|bot/histories|rules/(baseline|debug|drift|fix|scope))';

export default {
  ...run,
  projects: [
    {
      ...project,
      displayName: 'unit',
      testRegex: '\\.test\\.ts$',
      testPathIgnorePatterns: [END_TO_END],
    },
    { ...project, displayName: 'e2e', testRegex: `${END_TO_END}.*\\.test\\.ts$` },
  ],
};
