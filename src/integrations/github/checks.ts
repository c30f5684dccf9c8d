import * as z from 'zod/mini';
import { messageOf } from '../../core/errors.js';
import {
  type Annotation,
  type GitHub,
  type PostedStatus,
  ReadOnlyError,
} from '../../core/ports/github.js';
import { checkRunSchema, parseAnswer, statusSchema } from './answers.js';
import { type Client, createOnce, isForbidden, needing, PAGE } from './client.js';

const ANNOTATIONS_A_REQUEST = 50;

type Checks = Pick<GitHub, 'status' | 'setStatus' | 'checkRunKeys' | 'createCheckRun'>;

interface SentAnnotation extends Omit<Annotation, 'line' | 'level'> {
  start_line: number;
  end_line: number;
  annotation_level: Annotation['level'];
}

function batchesOf(annotations: Annotation[]): SentAnnotation[][] {
  const all = annotations.map(({ line, level, ...annotation }) => ({
    ...annotation,
    start_line: line,
    end_line: line,
    annotation_level: level,
  }));
  return Array.from({ length: Math.ceil(all.length / ANNOTATIONS_A_REQUEST) }, (_, index) =>
    all.slice(index * ANNOTATIONS_A_REQUEST, (index + 1) * ANNOTATIONS_A_REQUEST),
  );
}

export function checkRoutes(
  { octokit, repo }: Client,
  { checkName, runUrl }: { checkName: string; runUrl: string },
): Checks {
  const { checks, repos } = octokit.rest;
  // A check that shared the status's name would be required too.
  const name = `${checkName} report`;
  const writing = needing('checks');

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
    async setStatus(sha, { state, description }) {
      const fields = { sha, state, description, context: checkName, target_url: runUrl };
      await createOnce(
        (once) => repos.createCommitStatus({ ...repo, ...once, ...fields }),
        async () => {
          const posted = await status(sha);
          return posted?.state === state && posted.description === description;
        },
      ).catch((error: unknown) => {
        throw isForbidden(error) ? new ReadOnlyError(messageOf(error)) : error;
      });
    },
    checkRunKeys: async (commit) => (await checkRuns(commit)).map((run) => run.external_id),
    async createCheckRun(head_sha, { key, conclusion, annotations, ...output }) {
      const [first = [], ...others] = batchesOf(annotations);
      const fields = { name, head_sha, conclusion, external_id: key, status: 'completed' } as const;
      let check_run_id = 0;
      await createOnce(
        async (once) => {
          const request = {
            ...repo,
            ...once,
            ...fields,
            output: { ...output, annotations: first },
          };
          check_run_id = parseAnswer(
            checkRunSchema,
            (await writing(checks.create(request))).data,
          ).id;
        },
        async () => {
          const [newest] = await checkRuns(head_sha);
          check_run_id = newest?.id ?? 0;
          return newest?.external_id === key;
        },
      );
      for (const batch of others) {
        // An update appends, so a repeat could show annotations twice.
        const update = { check_run_id, output: { ...output, annotations: batch } };
        await checks.update({ ...repo, ...update, request: { retries: 0 } });
      }
    },
  };
}
