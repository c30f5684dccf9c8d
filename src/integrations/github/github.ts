import * as z from 'zod/mini';
import { InfraError, messageOf } from '../../core/errors.js';
import type { GitHub, PullRequest } from '../../core/ports/github.js';
import { lazy, once } from '../../core/once.js';
import { decode } from '../decode.js';
import { accessSchema, changedFileSchema, parseAnswer, parsePullRequest } from './answers.js';
import { checkRoutes } from './checks.js';
import { type Client, PAGE, unlessAbsent } from './client.js';
import { commentRoutes } from './comments.js';

const MAX_LISTED_FILES = 3000;

/** Anything else is a folder, a link that leads nowhere, or a file too large to be sent. */
const fileSchema = z.object({ encoding: z.literal('base64'), content: z.string() });

export function openGitHub(
  client: Client,
  identity: { checkName: string; botLogin: string; runUrl: string },
): GitHub {
  const { octokit, repo } = client;
  const { issues, pulls, repos } = octokit.rest;
  const pullRequests = (items: unknown[]): PullRequest[] =>
    items.map((item) => parsePullRequest(item, repo));
  const pullRequest = async (pull_number: number): Promise<PullRequest> =>
    parsePullRequest((await pulls.get({ ...repo, pull_number })).data, repo);

  return {
    ...commentRoutes(client, identity.botLogin),
    ...checkRoutes(client, identity),
    pullRequest,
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
      const query = { ...repo, ...PAGE, pull_number: number };
      const files = await octokit.paginate(pulls.listFiles, query);
      if (files.length === 0 || files.length >= MAX_LISTED_FILES) return null;
      const count = fileCount ?? (await pullRequest(number)).fileCount;
      const isWhole = count === undefined || count === files.length;
      return isWhole ? parseAnswer(z.array(changedFileSchema), files) : null;
    },
    fileAt: once(async (ref: string, path: string) => {
      const answer = await unlessAbsent(repos.getContent({ ...repo, ref, path }));
      if (!answer) return undefined;
      const file = fileSchema.safeParse(answer.data).data;
      return file ? decode(Buffer.from(file.content, 'base64')) : { kind: 'withheld' as const };
    }),
    accessOf: once(async (username: string) => {
      const answer = await unlessAbsent(
        repos.getCollaboratorPermissionLevel({ ...repo, username }),
      );
      return answer ? parseAnswer(accessSchema, answer.data) : 'none';
    }),
    async addLabel(issue_number, label) {
      await issues.addLabels({ ...repo, issue_number, labels: [label] }).catch((error: unknown) => {
        const cure = `Create the label \`${label}\`, give the workflow \`issues: write\`, or set \`labels: false\`.`;
        throw new InfraError(`${cure} ${messageOf(error)}`);
      });
    },
    async removeLabel(issue_number, name) {
      await unlessAbsent(issues.removeLabel({ ...repo, issue_number, name }));
    },
  };
}
