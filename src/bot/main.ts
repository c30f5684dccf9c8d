import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as core from '@actions/core';
import { context } from '@actions/github';
import { ConfigError, messageOf } from '../core/errors.js';
import { createRedactor, secretsIn } from '../core/redaction.js';
import { errorReport } from '../report/build.js';
import { basicCredentials } from '../integrations/git/checkout.js';
import { openCatalogue } from '../integrations/github/catalogue.js';
import { createClient } from '../integrations/github/client.js';
import { openGitHub } from '../integrations/github/github.js';
import { loadGrammars } from '../integrations/grammars.js';
import { markdownSentence, oneLine } from '../report/escape.js';
import { conclude, concludeIdle } from './conclude.js';
import { type Inputs, readInputs } from './inputs.js';
import { dispatch, type Services } from './dispatch.js';
import type { Run } from './run.js';
import { Subjects } from './subject/subjects.js';
import { RunCache } from './subject/run-cache.js';
import { type EventTask, taskOf } from './task.js';

interface JobState {
  inputs: Inputs;
  secrets: string[];
  grammarsDirectory: string;
  /** Those already given, so that none is repeated. */
  warnings: Set<string>;
}

export async function runAction(grammarsDirectory: string): Promise<void> {
  const inputs = readInputs();
  const own = [inputs.token, basicCredentials(inputs.token), inputs.modelKey].filter(Boolean);
  own.forEach(core.setSecret);
  const secrets = [...own, ...secretsIn(process.env)];
  const redact = createRedactor({ secrets, patterns: [] });
  try {
    await work({ inputs, secrets, grammarsDirectory, warnings: new Set() });
  } catch (error) {
    const outcome = { number: 0, report: errorReport(error, redact), context: '', plan: null };
    await conclude([outcome], [], inputs.reportPath).catch((last: unknown) => {
      core.setFailed(oneLine(redact(messageOf(last))));
    });
  }
}

async function work(job: JobState): Promise<void> {
  const task = taskOf(context, job.inputs);
  if (task.kind === 'nothing') return concludeIdle(task.why);
  if (!job.inputs.token) throw new ConfigError('The input `github-token` is empty. Leave it out.');

  // It is created with the clone, where a failure ends in an `error` status.
  const folder = join(process.env.RUNNER_TEMP ?? tmpdir(), `pre-gauntlet-${randomUUID()}`);
  // A build may leave files that cannot be removed; the runner clears its folder after the job.
  const outcomes = await dispatch(task, assemble(job, task, folder)).finally(() =>
    rm(folder, { recursive: true, force: true }).catch(() => undefined),
  );
  const remarks = [...job.warnings].map((warning) => `⚠️ ${markdownSentence(warning)}`);
  if (outcomes.length > 0) return conclude(outcomes, remarks, job.inputs.reportPath);
  return concludeIdle(['There was no open pull request to check.', ...remarks].join('\n\n'));
}

function triggerOf(task: EventTask): Run['trigger'] {
  if (task.kind === 'pull-request') return task.trigger;
  return task.kind === 'sweep' ? 'sweep' : 'other';
}

function assemble(job: JobState, task: EventTask, folder: string): Services {
  const { token, modelKey, checkName, botLogin, configPath } = job.inputs;
  const serverUrl = context.serverUrl.replace(/\/$/, '');
  const repository = `${context.repo.owner}/${context.repo.repo}`;
  const repositoryUrl = `${serverUrl}/${repository}`;
  const runUrl = `${repositoryUrl}/actions/runs/${context.runId}`;
  const client = createClient(token, context.repo);
  const catalogue = openCatalogue(client);
  const cache = new RunCache({
    folder,
    catalogue,
    modelKey,
    toolchainFailed: job.inputs.toolchainFailed,
    env: process.env,
    remote: { serverUrl, repository, token },
    grammars: loadGrammars(job.grammarsDirectory),
  });
  const subjects = new Subjects(cache, {
    configPath,
    secrets: job.secrets,
    now: new Date(),
    isSweep: task.kind === 'sweep',
  });
  const run: Run = {
    trigger: triggerOf(task),
    push: 'push' in task ? task.push : undefined,
    botLogin,
    repositoryUrl,
    redact: subjects.redact,
    github: openGitHub(client, { checkName, botLogin, runUrl }),
    subjectOf: (pullRequest, queueBase) => subjects.of(pullRequest, queueBase),
    openPullRequests: () => catalogue.openPullRequests(),
    now: () => new Date(),
    warn(message) {
      const warning = oneLine(subjects.redact(message));
      if (!job.warnings.has(warning)) core.warning(warning);
      job.warnings.add(warning);
    },
  };
  return { run, catalogue, cache };
}
