import { messageOf } from '../core/errors.js';
import { shortHash } from '../core/wording.js';
import type { InspectionRequest } from '../engine/inspection.js';
import { inspect } from '../engine/session.js';
import { openRepository } from '../integrations/git/repository.js';
import { lastMergedWork, type MergedWork } from '../engine/merged-work.js';
import { reportedConcern } from '../report/build.js';
import { isNews } from '../report/headline.js';
import { type ReplayedWork, replayJson, replayText } from '../report/replay.js';
import { EXIT_CODES } from './exit-codes.js';
import { terminalStyle } from './output.js';
import { countProgress } from './progress.js';
import { prepareRequest, type RequestOptions, withoutCommands } from './request.js';
import { findCheckedOut } from './revisions.js';
import { findWorkspace } from './workspace.js';

interface ReplayFlags extends Pick<RequestOptions, 'config' | 'base' | 'grammarsDirectory'> {
  last: number;
  format: string;
}

async function replayOne(request: InspectionRequest, work: MergedWork): Promise<ReplayedWork> {
  const { commit, base, head } = work;
  const shown = { ...work, title: request.redact(work.title) };
  try {
    const { change, concerns } = await inspect({
      ...request,
      base: { name: request.base.name, commit: base },
      head: { name: shortHash(head), commit: head },
      description: commit.body,
      now: new Date(commit.date),
    });
    const said = concerns.filter((concern) => concern.severity !== 'INFO' && isNews(concern));
    const specs = change.specs.map(({ document }) => document.path);
    return { ...shown, specs, concerns: said.map(reportedConcern), error: null };
  } catch (error) {
    return { ...shown, specs: [], concerns: [], error: request.redact(messageOf(error)) };
  }
}

/** `pre-gauntlet replay`: today's settings, on the pull requests of the past. */
export async function runReplay(flags: ReplayFlags): Promise<number> {
  const { config, grammarsDirectory, last } = flags;
  const workspace = await findWorkspace();
  const { git, isBare } = workspace;
  const repository = openRepository(git);
  const head = isBare ? (flags.base ?? (await findCheckedOut(git, repository)).name) : undefined;
  const options = { config, grammarsDirectory, head, base: flags.base ?? head };
  const request = {
    ...withoutCommands(await prepareRequest(workspace, options, repository)),
    workingTree: undefined,
  };
  const { work, unit, leftOut } = await lastMergedWork(request, last);

  const onProgress = countProgress('Replaying', unit);
  const results: ReplayedWork[] = [];
  onProgress(0, work.length);
  for (const one of work) {
    // A repository keeps git's answers, which are of little use for the next base.
    results.push(await replayOne({ ...request, repository: openRepository(git) }, one));
    onProgress(results.length, work.length);
  }
  const isShallow = await repository.isShallow();
  const replay = { branch: request.base.name, unit, leftOut, isShallow, results };
  const text =
    flags.format === 'json'
      ? JSON.stringify(replayJson(replay), null, 2)
      : replayText(replay, terminalStyle(workspace.root));
  process.stdout.write(`${text}\n`);
  const hasFailed = results.length > 0 && results.every(({ error }) => error !== null);
  return hasFailed ? EXIT_CODES.INFRA_ERROR : EXIT_CODES.COMPLETE;
}
