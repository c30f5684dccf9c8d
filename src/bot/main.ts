import * as core from '@actions/core';
import { context } from '@actions/github';
import { ConfigError, messageOf } from '../core/errors.js';
import { markdownSentence, oneLine } from '../core/escape.js';
import { createRedactor, secretsIn } from '../core/redaction.js';
import { basicCredentials } from '../integrations/git/checkout.js';
import { createClient } from '../integrations/github/client.js';
import { openGitHub } from '../integrations/github/github.js';
import { loadGrammars } from '../integrations/grammars.js';
import { conclude, concludeIdle } from './conclude.js';
import { failure } from './fail-closed.js';
import { type Inputs, readInputs } from './inputs.js';
import type { Run } from './run.js';
import { RunCache } from './subject/run-cache.js';
import { Subjects } from './subject/subjects.js';
import { taskOf } from './task.js';

export async function runAction(grammarsDirectory: string): Promise<void> {
  const inputs = readInputs();
  const own = [inputs.token, basicCredentials(inputs.token), inputs.modelKey].filter(Boolean);
  own.forEach(core.setSecret);
  const secrets = [...own, ...secretsIn(process.env)];
  const redact = createRedactor({ secrets, patterns: [] });
  try {
    await work(inputs, secrets, grammarsDirectory);
  } catch (error) {
    await conclude([failure({ redact }, 0, error)], [], inputs.reportPath).catch(
      (last: unknown) => {
        core.setFailed(oneLine(redact(messageOf(last))));
      },
    );
  }
}

async function work(inputs: Inputs, secrets: string[], grammarsDirectory: string): Promise<void> {
  const task = taskOf(context.eventName, context.payload, inputs);
  if (typeof task === 'string') return concludeIdle(task);
  const { token, checkName, botLogin } = inputs;
  if (!token) throw new ConfigError('The input `github-token` is empty. Leave it out.');

  const serverUrl = context.serverUrl.replace(/\/$/, '');
  const repository = `${context.repo.owner}/${context.repo.repo}`;
  const repositoryUrl = `${serverUrl}/${repository}`;
  const runUrl = `${repositoryUrl}/actions/runs/${context.runId}`;
  const github = openGitHub(createClient(token, context.repo), { checkName, botLogin, runUrl });
  const cache = new RunCache(github, inputs, { serverUrl, repository, token });
  const grammars = loadGrammars(grammarsDirectory);
  const subjects = new Subjects(cache, { secrets, grammars, isSweep: task.trigger === 'sweep' });
  const warnings = new Set<string>();
  const run: Run = {
    trigger: task.trigger,
    push: task.push,
    botLogin,
    repositoryUrl,
    github,
    redact: subjects.redact,
    subjectOf: (pullRequest, queueBase) => subjects.of(pullRequest, queueBase),
    prefetch: (pullRequests) => cache.fetchHeads(pullRequests),
    queueOf: async (branch) =>
      (await cache.checkout()).listBranches([branch, `gh-readonly-queue/${branch}/*`]),
    now: () => new Date(),
    warn(message) {
      const warning = oneLine(subjects.redact(message));
      if (!warnings.has(warning)) core.warning(warning);
      warnings.add(warning);
    },
  };

  const outcomes = await task.perform(run).finally(() => cache.clear());
  const remarks = [...warnings].map((warning) => `⚠️ ${markdownSentence(warning)}`);
  return conclude(outcomes, remarks, inputs.reportPath, repositoryUrl);
}
