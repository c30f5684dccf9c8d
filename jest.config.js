import { createDefaultEsmPreset } from 'ts-jest';

export default {
  ...createDefaultEsmPreset(),
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/dist/'],
  globalSetup: '<rootDir>/__tests__/support/set-up.js',
  // The tests mostly wait for git and other processes.
  maxWorkers: '100%',
  // A large worker is slow to start a process, and Jest's grow with each file.
  workerIdleMemoryLimit: '150MB',
  testTimeout: 120_000,
};
