import { posix } from 'node:path';
import { getInput } from '@actions/core';
import { ConfigError } from '../core/errors.js';
import { WORKFLOW_AGENTS, type WorkflowAgent } from '../core/ports/model.js';
import { DEFAULT_REPORT_PATH } from '../integrations/report-files.js';

export interface Inputs {
  token: string;
  modelKey: string;
  configPath: string | undefined;
  checkName: string;
  botLogin: string;
  reportPath: string;
  toolchainFailed: boolean;
  /** As typed; the functions below read them, for the events that use them. */
  pullRequest: string;
  shard: string;
  reviewWith: string;
}

export function readInputs(): Inputs {
  const config = getInput('config');
  return {
    token: getInput('github-token'),
    modelKey: getInput('model-api-key'),
    configPath: config ? posix.normalize(config.replaceAll('\\', '/')) : undefined,
    checkName: getInput('check-name') || 'Pre-Gauntlet',
    botLogin: getInput('bot-login') || 'github-actions[bot]',
    reportPath: getInput('report-path') || DEFAULT_REPORT_PATH,
    toolchainFailed: getInput('toolchain-status') === 'failure',
    pullRequest: getInput('pull-request'),
    shard: getInput('shard'),
    reviewWith: getInput('review-with'),
  };
}

export function requestedPullRequest({ pullRequest }: Inputs): number | undefined {
  if (pullRequest === '') return undefined;
  const number = /^#?([1-9]\d{0,9})$/.exec(pullRequest)?.[1];
  if (number) return Number(number);
  throw new ConfigError(`The input \`pull-request\` must be a number, not \`${pullRequest}\`.`);
}

export function requestedAgent({ reviewWith }: Inputs): WorkflowAgent | undefined {
  const agent = WORKFLOW_AGENTS.find((name) => name === reviewWith.toLowerCase());
  if (agent !== undefined || reviewWith === '') return agent;
  throw new ConfigError(
    `The input \`review-with\` must be \`copilot\` or empty, not \`${reviewWith}\`. For another model, set \`model\` in the settings.`,
  );
}

/** By number, so that the jobs of a matrix agree even if they list at different moments. */
export function inShard({ shard }: Inputs): (pullRequest: { number: number }) => boolean {
  const [, index = 0, count = 0] = /^(\d+) *\/ *(\d+)$/.exec(shard || '1/1')?.map(Number) ?? [];
  if (index < 1 || index > count) {
    throw new ConfigError(
      `The input \`shard\` must be like \`2/4\`, counting from 1, not \`${shard}\`.`,
    );
  }
  return ({ number }) => number % count === index % count;
}
