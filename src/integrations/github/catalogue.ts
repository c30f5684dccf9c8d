import * as z from 'zod/mini';
import type { Catalogue, PullRequest } from '../../core/ports/github.js';
import { lazy, once } from '../../core/once.js';
import { decode } from '../decode.js';
import { changedFileSchema, parseAnswer, parsePullRequest } from './answers.js';
import { type Client, PAGE, unlessAbsent } from './client.js';

const MAX_LISTED_FILES = 3000;

/** Anything else is a folder, a link that leads nowhere, or a file too large to be sent. */
const fileSchema = z.object({ encoding: z.literal('base64'), content: z.string() });

export function openCatalogue(client: Client): Catalogue {
  const { octokit, repo } = client;
  const { pulls, repos } = octokit.rest;
  const pullRequests = (items: unknown[]): PullRequest[] =>
    items.map((item) => parsePullRequest(item, repo));

  return {
    rateLimit: client.rateLimit,
    openPullRequests: lazy(async () =>
      pullRequests(await octokit.paginate(pulls.list, { ...repo, ...PAGE, state: 'open' })),
    ),
    async recentlyClosed(pages) {
      let page = 0;
      const order = { sort: 'updated', direction: 'desc' } as const;
      const query = { ...repo, ...PAGE, ...order, state: 'closed' } as const;
      return pullRequests(
        await octokit.paginate(pulls.list, query, ({ data }, done) => {
          if (++page === pages) done();
          return data;
        }),
      );
    },
    async changedFiles({ number, fileCount }) {
      const pull = { ...repo, pull_number: number };
      const files = await octokit.paginate(pulls.listFiles, { ...pull, ...PAGE });
      if (files.length === 0 || files.length >= MAX_LISTED_FILES) return null;
      const count = fileCount ?? parsePullRequest((await pulls.get(pull)).data, repo).fileCount;
      const isWhole = count === undefined || count === files.length;
      return isWhole ? parseAnswer(z.array(changedFileSchema), files) : null;
    },
    fileAt: once(async (ref: string, path: string) => {
      const answer = await unlessAbsent(repos.getContent({ ...repo, ref, path }));
      if (!answer) return undefined;
      const file = fileSchema.safeParse(answer.data).data;
      return file ? decode(Buffer.from(file.content, 'base64')) : { kind: 'withheld' as const };
    }),
  };
}
