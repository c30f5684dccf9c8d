import { z } from 'zod';
import type { Access } from '../../domain/command.js';
import { InfraError } from '../../domain/errors.js';
import type { ChangedFile, Comment, PostedStatus, PullRequest } from '../../domain/github.js';
import type { Client } from './client.js';

// Only the fields that are used, so that GitHub may change all others.

export const commitSchema = z.string().regex(/^[0-9a-f]{40,64}$/);

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');

/** A deleted account is null. */
const login = z
  .object({ login: z.string() })
  .nullish()
  .transform((user) => user?.login ?? '');

const pullRequestSchema = z.object({
  number: z.int(),
  html_url: text,
  user: login,
  body: text,
  state: z.string(),
  draft: z.boolean().nullish(),
  // A deleted fork's `repo` is null.
  head: z.object({
    ref: z.string(),
    sha: commitSchema,
    repo: z.object({ full_name: text }).nullish(),
  }),
  base: z.object({ ref: z.string() }),
  labels: z.array(z.object({ name: z.string() })).default([]),
});

export function parsePullRequest(data: unknown, { owner, repo }: Client['repo']): PullRequest {
  const { head, base, ...pull } = parseAnswer(pullRequestSchema, data);
  return {
    number: pull.number,
    url: pull.html_url,
    author: pull.user,
    description: pull.body,
    isOpen: pull.state === 'open',
    isDraft: pull.draft ?? false,
    isFork: head.repo?.full_name.toLowerCase() !== `${owner}/${repo}`.toLowerCase(),
    head: { name: head.ref, commit: head.sha },
    base: base.ref,
    labels: pull.labels.map(({ name }) => name),
  };
}

export const commentSchema = z
  .object({ id: z.int(), user: login, body: text, created_at: z.string(), updated_at: z.string() })
  .transform(({ id, user, body, created_at, updated_at }): Comment => ({
    id,
    author: user,
    body,
    createdAt: created_at,
    updatedAt: updated_at,
  }));

export const reactionSchema = z.object({ user: login, content: z.string() });

export const statusSchema = z
  .object({
    context: z.string(),
    state: z.enum(['pending', 'success', 'failure', 'error']),
    description: text,
    created_at: z.string(),
  })
  .transform(({ created_at, ...status }): PostedStatus & { context: string } => ({
    ...status,
    at: created_at,
  }));

export const checkRunSchema = z.object({ id: z.int(), external_id: text });

const FILE_STATUSES: Record<string, ChangedFile['status']> = {
  added: 'A',
  copied: 'A',
  removed: 'D',
  renamed: 'R',
};

export const changedFileSchema = z
  .object({ filename: z.string(), previous_filename: text, status: z.string() })
  .transform(({ filename, previous_filename, status }): ChangedFile => ({
    status: FILE_STATUSES[status] ?? 'M',
    path: filename,
    oldPath: previous_filename || filename,
  }));

/** `permission` shows maintain as `write` and triage as `read`; `role_name` may be a custom name. */
export const accessSchema = z
  .object({
    permission: z.string(),
    role_name: text,
    user: z
      .object({ permissions: z.object({ maintain: z.boolean().nullish() }).nullish() })
      .nullish(),
  })
  .transform(({ permission, role_name, user }): Access => {
    if (permission === 'admin') return 'admin';
    if (role_name === 'maintain' || user?.permissions?.maintain) return 'maintain';
    return permission === 'write' ? 'write' : 'none';
  });

export function parseAnswer<Value>(schema: z.ZodType<Value>, data: unknown): Value {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const problem = `${issue?.path.join('.') ?? ''}: ${issue?.message ?? ''}`;
  throw new InfraError(`GitHub sent something unexpected (${problem}).`);
}
