import { setTimeout as sleep } from 'node:timers/promises';
import { defaults, getOctokitOptions } from '@actions/github/lib/utils';
import { retry } from '@octokit/plugin-retry';
import { Octokit } from '@octokit/rest';
// The Action has this one loaded already. The global one would load Node's own copy too.
import { type fetch, type RequestInit, Response } from 'undici';
import * as z from 'zod/mini';
import { InfraError, messageOf } from '../../core/errors.js';
import { type GitHub, LockedError, ReadOnlyError } from '../../core/ports/github.js';
import { shortenedAtWord } from '../../core/wording.js';

export const PAGE = { per_page: 100 };

/** For a request whose repeat would have its effect twice. */
export const NO_RETRY = { request: { retries: 0 } };

/** GitHub itself gives up on a request after 10 seconds. */
const REQUEST_TIMEOUT_MS = 20_000;
const RETRY_BASE_MS = 250;
const MAX_WAITS = 3;
const MAX_WAIT_SECONDS = 300;
const CREATE_ATTEMPTS = 3;

/** A sweep leaves this much of the hourly limit to other runs, whichever is more. */
const RESERVE = { share: 0.1, requests: 25 };

const LATER = 'Try again later with `/align check`.';
const LOCKED =
  'The conversation is locked, so the bot cannot comment or record decisions. Unlock it, then comment `/align check`.';

export interface Client {
  octokit: Octokit;
  repo: { owner: string; repo: string };
  rateLimit: GitHub['rateLimit'];
}

class GitHubError extends InfraError {
  constructor(
    message: string,
    /** Not called `status`: Octokit's paging turns an error with `status` 409 into an empty list. */
    readonly code: number,
    readonly isRateLimit = false,
  ) {
    super(message);
  }
}

/** Throws on a body that is cut or stalls, which Octokit would hand on as an empty one. */
async function fetchWhole(url: string, init: RequestInit): Promise<Response> {
  const send = defaults.request?.fetch as typeof fetch;
  const response = await send(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
  const body = await response.text();
  // A proxy can end a cut answer in good order, so only the JSON shows that it is whole.
  if (response.ok && response.status !== 204) JSON.parse(body);
  // Octokit's paging reads `url`, which a new `Response` does not have.
  return Object.defineProperty(new Response(body || null, response), 'url', { value: url });
}

/** How long GitHub asks us to wait. A secondary limit that names no time means a minute. */
async function secondsToWait(response: Response): Promise<number | null> {
  if (response.ok) return null;
  const asked = Number(response.headers.get('retry-after') ?? NaN);
  if (asked >= 0) return asked;
  const isRefused = response.status === 403 || response.status === 429;
  return isRefused && /secondary rate/i.test(await response.clone().text()) ? 60 : null;
}

/** Waits and tries again when GitHub says so. */
async function patientFetch(url: string, init: RequestInit): Promise<Response> {
  for (let waits = 0; ; waits++) {
    const response = await fetchWhole(url, init);
    const seconds = await secondsToWait(response);
    if (seconds === null || seconds > MAX_WAIT_SECONDS || waits === MAX_WAITS) return response;
    await sleep(seconds * 1000);
    // After a server error the request may have had its effect: the caller decides on a repeat.
    if (response.status >= 500) return response;
  }
}

/** Of Octokit's error. It has no `response` if no whole answer arrived. */
const failureSchema = z.object({
  response: z.object({ status: z.int(), headers: z.record(z.string(), z.unknown()) }),
});

/** GitHub names no permission when it forbids a write. A label that is added has its own advice. */
function forbidden(request: string, answer: string): InfraError {
  if (/^POST .*\/statuses\/\w+$/.test(request)) return new ReadOnlyError(answer);
  if (/^GET |^POST .*\/labels$/.test(request)) return new InfraError(answer);
  const permission = /\/check-runs[/\d]*$/.test(request) ? 'checks' : 'pull-requests';
  return new InfraError(`Give the workflow \`${permission}: write\`. ${answer}`);
}

function explained(error: unknown, request: string): InfraError {
  const cause = shortenedAtWord(messageOf(error).split(' - https://')[0] ?? '', 200);
  const response = failureSchema.safeParse(error).data?.response;
  if (!response)
    return new GitHubError(`GitHub gave no whole answer to ${request} (${cause}). ${LATER}`, 500);
  const { status, headers } = response;
  const answer = `GitHub answered ${status} (${cause}) to ${request}.`;
  const isRateLimit =
    status === 429 || (status === 403 && ('retry-after' in headers || /rate limit/i.test(cause)));
  if (isRateLimit || status >= 500)
    return new GitHubError(`${answer} ${LATER}`, status, isRateLimit);
  // GitHub's guard against spam answers 422, as it does to a request that is wrong.
  if (/submitted too quickly/.test(messageOf(error))) return new InfraError(`${answer} ${LATER}`);
  if (status === 401) return new InfraError(`${answer} Check the input \`github-token\`.`);
  if (status !== 403) return new GitHubError(answer, status);
  return /\blocked\b/i.test(cause) ? new LockedError(LOCKED) : forbidden(request, answer);
}

export function createClient(token: string, repo: Client['repo']): Client {
  let rateLimit: ReturnType<Client['rateLimit']> = 'ample';
  const ignore = (): void => undefined;
  const octokit = new (Octokit.plugin(retry))({
    ...getOctokitOptions(token, { baseUrl: defaults.baseUrl, userAgent: 'pre-gauntlet' }),
    request: { fetch: patientFetch },
    retry: {
      retryAfterBaseValue: RETRY_BASE_MS,
      doNotRetry: Array.from({ length: 100 }, (_, index) => 400 + index),
    },
    // Failures are thrown, and some, such as a 404 for a settings file, are expected.
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
  });
  octokit.hook.after('request', ({ headers }) => {
    const reserve = Number(headers['x-ratelimit-limit'] ?? 0) * RESERVE.share;
    const remaining = Number(headers['x-ratelimit-remaining'] ?? Infinity);
    if (rateLimit === 'ample' && remaining < Math.max(reserve, RESERVE.requests)) rateLimit = 'low';
  });
  octokit.hook.error('request', (error, options) => {
    const { method, url } = octokit.request.endpoint.parse(options);
    const failure = explained(error, `${method} ${new URL(url).pathname}`);
    if (failure instanceof GitHubError && failure.isRateLimit) rateLimit = 'exceeded';
    throw failure;
  });
  return { octokit, repo, rateLimit: () => rateLimit };
}

/** A create that fails with a server error may have happened, so it looks before it tries again. */
export async function createOnce<Created>(
  create: () => Promise<Created>,
  find: () => Promise<Created | undefined>,
): Promise<Created> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await create();
    } catch (error) {
      if (!(error instanceof GitHubError) || error.code < 500) throw error;
      await sleep(RETRY_BASE_MS * attempt);
      const found = await find();
      if (found) return found;
      if (attempt === CREATE_ATTEMPTS) throw error;
    }
  }
}

/** Gives undefined where GitHub answers that something is not there: with 404, or this `code`. */
export async function unlessAbsent<Answer>(
  request: Promise<Answer>,
  code = 404,
): Promise<Answer | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof GitHubError && error.code === code) return undefined;
    throw error;
  }
}
