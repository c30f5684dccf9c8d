export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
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
  globalSetup: '<rootDir>/__tests__/support/set-up.js',
  // The tests mostly wait for git and other processes.
  maxWorkers: '100%',
  // A large worker is slow to start a process, and Jest's grow with each file.
  workerIdleMemoryLimit: '150MB',
  testTimeout: 120_000,
};
