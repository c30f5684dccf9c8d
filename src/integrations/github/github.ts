import { InfraError, messageOf } from '../../core/errors.js';
import type { GitHub } from '../../core/ports/github.js';
import { once } from '../../core/once.js';
import { accessSchema, parseAnswer, parsePullRequest } from './answers.js';
import { checkRoutes } from './checks.js';
import { type Client, needing, unlessAbsent } from './client.js';
import { commentRoutes } from './comments.js';

export function openGitHub(
  client: Client,
  identity: { checkName: string; botLogin: string; runUrl: string },
): GitHub {
  const { octokit, repo } = client;
  const { issues, pulls, repos } = octokit.rest;
  const writing = needing('pull-requests');
  return {
    ...commentRoutes(client, identity.botLogin),
    ...checkRoutes(client, identity),
    async pullRequest(pull_number) {
      return parsePullRequest((await pulls.get({ ...repo, pull_number })).data, repo);
    },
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
      await unlessAbsent(writing(issues.removeLabel({ ...repo, issue_number, name })));
    },
  };
}
