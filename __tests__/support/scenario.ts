import { test } from '@jest/globals';

/** A test that has a GitHub of its own and mostly waits for the Action, so several run at once. */
export const scenario = test.concurrent;
