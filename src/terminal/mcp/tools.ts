import { dirname, isAbsolute, resolve } from 'node:path';
import { ConfigError } from '../../core/errors.js';
import type { Repository } from '../../core/ports/repository.js';
import type { Inspection, InspectionRequest } from '../../engine/inspection.js';
import { openSession, type Session } from '../../engine/session.js';
import { openRepository } from '../../integrations/git/repository.js';
import { loadGrammars } from '../../integrations/grammars.js';
import {
  type Advice,
  adviceData,
  adviceOf,
  noteLines,
  relatedLines,
  renderAdvice,
} from '../../report/advice.js';
import { checkForAgent, optionsFor, requestForAgent } from '../agent-check.js';
import { failure } from '../check.js';
import { explainRule } from '../explain.js';
import { topAbove } from '../repository-top.js';
import { prepareRequest } from '../request.js';
import { inspectHandedOver } from '../review.js';
import { findWorkspace, type Workspace, worktreeOf } from '../workspace.js';

/** A session keeps git's answers, so it is replaced after this many checks, and when a commit moves. */
const CHECKS_OF_A_SESSION = 100;
/** Agents cut a tool's result at some 25,000 tokens, and can read the rest for themselves. */
const MAX_TASK_CONTEXT = 60_000;

export interface SpecInput {
  path?: string;
  text?: string;
  /** Where the agent works, if it says so. */
  folder?: string;
}

/** Some agents get only the text and some only the data, so each is enough alone. */
export interface ToolAnswer {
  text: string;
  data?: Record<string, unknown>;
  isError?: true;
}

export interface McpTools {
  checkSpec(input: SpecInput): Promise<ToolAnswer>;
  relatedFiles(input: SpecInput): Promise<ToolAnswer>;
  reviewTask(input: SpecInput): Promise<ToolAnswer>;
  verifyReview(input: SpecInput, answer: string): Promise<ToolAnswer>;
  explainRule(rule?: string): Promise<ToolAnswer>;
}

interface WarmSession {
  workspace: Workspace;
  repository: Repository;
  session: Session;
  checks: number;
  commits?: string;
}

type Check<Result> = (session: Session, request: InspectionRequest) => Promise<Result>;

/** A plugin's server may be started in the plugin's folder, which may lie in some other repository. */
function workingFolder({ folder, path = '' }: SpecInput, pluginFolder: string): string {
  const here = folder ?? process.cwd();
  const isInRepository = Boolean(process.env.GIT_DIR) || topAbove(here) !== undefined;
  if (isInRepository && here !== pluginFolder) return here;
  const top = isAbsolute(path) ? topAbove(path) : undefined;
  if (top !== undefined) return top;
  throw new ConfigError(
    'The server was not started in a git repository. Give an absolute `path` in the repository; with `text`, that file need not exist.',
  );
}

function warmUp(workspace: Workspace): WarmSession {
  const repository = openRepository(workspace.git);
  return { workspace, repository, session: openSession(repository), checks: 0 };
}

/** Counts a check, and says whether the session is to be replaced after it. */
function isLastCheck(warm: WarmSession, { base, head }: InspectionRequest): boolean {
  const commits = `${base.commit} ${head.commit}`;
  warm.commits ??= commits;
  warm.checks += 1;
  return warm.commits !== commits || warm.checks >= CHECKS_OF_A_SESSION;
}

function answerOf(advice: Advice): ToolAnswer {
  return { text: renderAdvice(advice), data: adviceData(advice) };
}

/** Without an answer it gives the review's task, and with one it verifies that. */
function handOver(answer: string | null): Check<Inspection> {
  return (session, request) => {
    const context_max_chars = Math.min(request.settings.context_max_chars, MAX_TASK_CONTEXT);
    const settings = { ...request.settings, context_max_chars };
    return inspectHandedOver(requestForAgent({ ...request, settings }), answer, session.check);
  };
}

export function openTools(grammarsDirectory: string): McpTools {
  const grammars = loadGrammars(grammarsDirectory);
  let started: { folder: string; home: Workspace } | undefined;
  let warm: WarmSession | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function retire(): void {
    warm?.session.close();
    warm = undefined;
  }

  async function run<Result>(input: SpecInput, check: Check<Result>): Promise<Result> {
    if ((input.path ?? input.text) === undefined) throw new ConfigError('Give `path` or `text`.');
    const folder = workingFolder(input, dirname(grammarsDirectory));
    if (started?.folder !== folder) started = { folder, home: await findWorkspace(folder) };
    const { home } = started;
    const path = input.path && resolve(home.root, input.path);
    const workspace = path ? await worktreeOf(path, home) : home;
    if (warm?.workspace.root !== workspace.root) retire();
    warm ??= warmUp(workspace);
    const options = { ...(await optionsFor(workspace, { ...input, path })), grammarsDirectory };
    const request = await prepareRequest(workspace, options, warm.repository);
    const result = await check(warm.session, { ...request, grammars });
    if (isLastCheck(warm, request)) retire();
    return result;
  }

  /** One call at a time, so that many at once take no more memory than one. */
  function inTurn(work: () => ToolAnswer | Promise<ToolAnswer>): Promise<ToolAnswer> {
    const answer = queue.then(work).catch((error: unknown): ToolAnswer => {
      // The session would keep a failed git call, too.
      retire();
      return { text: failure(error).error ?? '', isError: true };
    });
    queue = answer;
    return answer;
  }

  return {
    checkSpec: (input) => inTurn(async () => answerOf(await run(input, checkForAgent))),
    reviewTask: (input) =>
      inTurn(async () => ({ text: (await run(input, handOver(null))).change.review.task ?? '' })),
    verifyReview: (input, answer) =>
      inTurn(async () => {
        const inspection = await run(input, handOver(answer));
        return answerOf(adviceOf(inspection, inspection.change.settings));
      }),
    relatedFiles: (input) =>
      inTurn(async () => {
        const { related, not_checked } = await run(input, checkForAgent);
        const lines = [...relatedLines(related), ...noteLines(not_checked)];
        return {
          text: lines.join('\n') || 'No related file was found.',
          data: { related, not_checked },
        };
      }),
    explainRule: (rule) => inTurn(() => ({ text: explainRule(rule || undefined) })),
  };
}
