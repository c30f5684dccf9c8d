import { project, run } from './jest.config.js';

/** For `npm run test:agents`, which installs the programs that these tests run. */
export default {
  ...project,
  ...run,
  testMatch: ['<rootDir>/__tests__/agents/**/*.real.ts'],
  maxWorkers: 1,
};
