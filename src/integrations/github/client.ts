import { setTimeout as sleep } from 'node:timers/promises';
import { defaults, getOctokitOptions } from '@actions/github/lib/utils';
import { retry } from '@octokit/plugin-retry';
import { Octokit } from '@octokit/rest';
import * as z from 'zod/mini';
import { InfraError, messageOf } from '../../core/errors.js';
import { shortenedAtWord } from '../../core/wording.js';

export const PAGE = { per_page: 100 };

const REQUEST_TIMEOUT_MS = 60_000;
const RETRY_BASE_MS = 250;
const MAX_WAITS = 3;
const MAX_WAIT_SECONDS = 300;
const CREATE_ATTEMPTS = 3;

/** The share of the hourly limit, and the least, that a sweep leaves to other runs. */
const RESERVE = { share: 0.1, requests: 25 };

export interface Client {
  octokit: Octokit;
  repo: { owner: string; repo: string };
  isNearRateLimit(): boolean;
}

class GitHubError extends InfraError {
  constructor(
    message: string,
    readonly status: number,
    /** GitHub gives 403 for a spent rate limit too. */
    readonly isForbidden: boolean,
  ) {
    super(message);
  }
}

export function isForbidden(error: unknown): boolean {
  return error instanceof GitHubError && error.isForbidden;
}

/** How long GitHub asks us to wait. A secondary limit that names no time means a minute. */
async function secondsToWait(response: Response): Promise<number | null> {
  if (response.ok) return null;
  const asked = Number(response.headers.get('retry-after') ?? NaN);
  if (asked >= 0) return asked;
  const isRefused = response.status === 403 || response.status === 429;
  return isRefused && /secondary rate/i.test(await response.clone().text()) ? 60 : null;
}

/** The runner's proxy-aware `fetch`, which also waits when GitHub says so. */
async function patientFetch(url: string, init: RequestInit): Promise<Response> {
  const send = defaults.request?.fetch as typeof fetch;
  for (let waits = 0; ; waits++) {
    const response = await send(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    const seconds = await secondsToWait(response);
    if (seconds === null || seconds > MAX_WAIT_SECONDS || waits === MAX_WAITS) return response;
    await sleep(seconds * 1000);
    // After a server error the request may have had its effect: the caller decides on a repeat.
    if (response.status >= 500) return response;
  }
}

function explained(error: unknown, request: string): GitHubError {
  const { status } = z.catch(z.object({ status: z.int() }), { status: 500 }).parse(error);
  const answer = shortenedAtWord(messageOf(error).split(' - https://')[0] ?? '', 200);
  const isLimited = status === 429 || /rate limit/i.test(answer);
  const cure = status === 401 ? ' Check the input `github-token`.' : '';
  const later = isLimited || status >= 500 ? ' Try again later with `/align check`.' : '';
  const message = `GitHub answered ${status} (${answer}) to ${request}.${cure}${later}`;
  return new GitHubError(message, status, status === 403 && !isLimited);
}

export function createClient(token: string, repo: Client['repo']): Client {
  let isNearRateLimit = false;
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
    isNearRateLimit ||= remaining < Math.max(reserve, RESERVE.requests);
  });
  octokit.hook.error('request', (error, options) => {
    const { method, url } = octokit.request.endpoint.parse(options);
    const failure = explained(error, `${method} ${new URL(url).pathname}`);
    if (/rate limit/i.test(failure.message)) isNearRateLimit = true;
    throw failure;
  });
  return { octokit, repo, isNearRateLimit: () => isNearRateLimit };
}

/** A create that fails with a server error may have happened, so it looks before it tries again. */
export async function createOnce(
  create: (once: { request: { retries: 0 } }) => Promise<unknown>,
  exists: () => Promise<boolean>,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await create({ request: { retries: 0 } });
      return;
    } catch (error) {
      if (!(error instanceof GitHubError) || error.status < 500) throw error;
      await sleep(RETRY_BASE_MS * attempt);
      if (await exists()) return;
      if (attempt === CREATE_ATTEMPTS) throw error;
    }
  }
}

/** Gives undefined where GitHub answers 404. */
export async function unlessAbsent<Answer>(request: Promise<Answer>): Promise<Answer | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof GitHubError && error.status === 404) return undefined;
    throw error;
  }
}

/** Adds the cure to the refusal of a write. */
export function needing(permission: string): <Answer>(write: Promise<Answer>) => Promise<Answer> {
  return (write) =>
    write.catch((error: unknown) => {
      if (!isForbidden(error)) throw error;
      throw new InfraError(`Give the workflow \`${permission}: write\`. ${messageOf(error)}`);
    });
}
