/** What every project shares. */
export const project = {
  extensionsToTreatAsEsm: ['.ts'],
  // It only strips types. `npm run typecheck` checks them.
  transform: {
    '\\.ts$': [
      '@swc/jest',
      { jsc: { target: 'es2023', experimental: { keepImportAttributes: true } } },
    ],
  },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/dist/'],
};

export const run = {
  globalSetup: '<rootDir>/__tests__/support/set-up.js',
  // The tests mostly wait for git and other processes.
  maxWorkers: '100%',
  // A large worker is slow to start a process, and Jest's grow with each file.
  workerIdleMemoryLimit: '150MB',
  testTimeout: 120_000,
};

const ALL = '<rootDir>/__tests__/**/*.test.ts';

/** These run the bundles, a server or many processes. */
const END_TO_END = [
  '<rootDir>/__tests__/{e2e,integrations,support}/**/*.test.ts',
  '<rootDir>/__tests__/docs.test.ts',
];

export default {
  ...run,
  projects: [
    { ...project, displayName: 'unit', testMatch: [ALL, ...END_TO_END.map((it) => `!${it}`)] },
    { ...project, displayName: 'e2e', testMatch: END_TO_END },
  ],
};
