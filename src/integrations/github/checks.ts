import * as z from 'zod/mini';
import type { GitHub, PostedStatus } from '../../core/ports/github.js';
import { checkRunSchema, parseAnswer, statusSchema } from './answers.js';
import { type Client, createOnce, NO_RETRY, PAGE } from './client.js';

const ANNOTATIONS_A_REQUEST = 50;

type Checks = Pick<GitHub, 'status' | 'setStatus' | 'checkRunKeys' | 'createCheckRun'>;

export function checkRoutes(
  { octokit, repo }: Client,
  { checkName, runUrl }: { checkName: string; runUrl: string },
): Checks {
  const { checks, repos } = octokit.rest;
  // A check that shared the status's name would be required too.
  const name = `${checkName} report`;

  async function status(ref: string): Promise<PostedStatus | null> {
    const query = { ...repo, ...PAGE, ref };
    // Newest first.
    for await (const { data } of octokit.paginate.iterator(repos.listCommitStatusesForRef, query)) {
      const ours = parseAnswer(z.array(statusSchema), data).find(
        ({ context }) => context.toLowerCase() === checkName.toLowerCase(),
      );
      if (ours) return ours;
    }
    return null;
  }

  async function checkRuns(ref: string): Promise<z.infer<typeof checkRunSchema>[]> {
    const query = { ...repo, ...PAGE, ref, check_name: name, filter: 'all' } as const;
    const data = await octokit.paginate(checks.listForRef, query);
    return parseAnswer(z.array(checkRunSchema), data).sort((one, other) => other.id - one.id);
  }

  return {
    status,
    async setStatus(sha, { state, description, passed = [] }) {
      // A status has no field for data but its link.
      const target_url = passed.length > 0 ? `${runUrl}?passed=${passed.join('.')}` : runUrl;
      const fields = { sha, state, description, context: checkName, target_url };
      await createOnce<unknown>(
        () => repos.createCommitStatus({ ...repo, ...NO_RETRY, ...fields }),
        async () => {
          const posted = await status(sha);
          return posted?.state === state && posted.description === description;
        },
      );
    },
    checkRunKeys: async (commit) => (await checkRuns(commit)).map((run) => run.external_id),
    async createCheckRun(head_sha, { key, conclusion, annotations, ...text }) {
      const waiting = annotations.map(({ line, level, ...annotation }) => ({
        ...annotation,
        start_line: line,
        end_line: line,
        annotation_level: level,
      }));
      const output = { ...text, annotations: waiting.splice(0, ANNOTATIONS_A_REQUEST) };
      const fields = { name, head_sha, conclusion, external_id: key, status: 'completed' } as const;
      const request = { ...repo, ...NO_RETRY, ...fields, output };
      const { id } = await createOnce(
        async () => parseAnswer(checkRunSchema, (await checks.create(request)).data),
        async () => (await checkRuns(head_sha)).slice(0, 1).find((run) => run.external_id === key),
      );
      // An update appends its annotations.
      while (waiting.length > 0) {
        const more = { ...text, annotations: waiting.splice(0, ANNOTATIONS_A_REQUEST) };
        await checks.update({ ...repo, ...NO_RETRY, check_run_id: id, output: more });
      }
    },
  };
}
