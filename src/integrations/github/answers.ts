import * as z from 'zod/mini';
import { InfraError } from '../../core/errors.js';
import type { Access, Comment, ListedFile, PullRequest } from '../../core/ports/github.js';
import type { Client } from './client.js';

// Only the fields that are used, so that GitHub may change all others.

export const commitSchema = z.string().check(z.regex(/^[0-9a-f]{40,64}$/));

function mapped<Type extends z.ZodMiniType, Value>(
  schema: Type,
  map: (answer: z.output<Type>) => Value,
): z.ZodMiniType<Value> {
  return z.pipe(schema, z.transform(map));
}

const text = mapped(z.nullish(z.string()), (value) => value ?? '');

/** A deleted account is null. */
const login = mapped(z.nullish(z.object({ login: z.string() })), (user) => user?.login ?? '');

const pullRequestSchema = z.object({
  number: z.int(),
  html_url: text,
  user: login,
  body: text,
  state: z.string(),
  draft: z.nullish(z.boolean()),
  // A deleted fork's `repo` is null.
  head: z.object({
    ref: z.string(),
    sha: commitSchema,
    repo: z.nullish(z.object({ full_name: text })),
  }),
  // `base.sha` does not follow the branch, so it is not read.
  base: z.object({ ref: z.string() }),
  stack: z.nullish(z.object({ id: z.optional(z.int()), base: z.object({ ref: z.string() }) })),
  changed_files: z.optional(z.int()),
  labels: z._default(z.array(z.object({ name: z.string() })), []),
});

export function parsePullRequest(data: unknown, { owner, repo }: Client['repo']): PullRequest {
  const { head, base, stack, ...pull } = parseAnswer(pullRequestSchema, data);
  const trunk = (stack?.base ?? base).ref;
  return {
    number: pull.number,
    url: pull.html_url,
    author: pull.user,
    description: pull.body,
    isOpen: pull.state === 'open',
    isDraft: pull.draft ?? false,
    isFork: head.repo?.full_name.toLowerCase() !== `${owner}/${repo}`.toLowerCase(),
    head: { name: head.ref, commit: head.sha },
    base: trunk,
    below: base.ref === trunk ? undefined : base.ref,
    stack: stack?.id,
    fileCount: pull.changed_files,
    labels: pull.labels.map(({ name }) => name),
  };
}

export const commentSchema = mapped(
  z.object({
    id: z.int(),
    user: login,
    body: text,
    created_at: z.string(),
    updated_at: z.string(),
  }),
  ({ id, user, body, created_at, updated_at }): Comment => ({
    id,
    author: user,
    body,
    createdAt: created_at,
    updatedAt: updated_at,
  }),
);

export const reactionSchema = z.object({ user: login, content: z.string() });

export const statusSchema = mapped(
  z.object({
    context: z.string(),
    state: z.enum(['pending', 'success', 'failure', 'error']),
    description: text,
    target_url: text,
    created_at: z.string(),
  }),
  ({ created_at, target_url, ...status }) => ({
    ...status,
    at: created_at,
    passed: /[?&]passed=([\w.]+)/.exec(target_url)?.[1]?.split('.'),
  }),
);

export const checkRunSchema = z.object({ id: z.int(), external_id: text });

const FILE_STATUSES: Record<string, ListedFile['status']> = {
  added: 'A',
  copied: 'A',
  removed: 'D',
  renamed: 'R',
};

export const changedFileSchema = mapped(
  z.object({ filename: z.string(), previous_filename: text, status: z.string() }),
  ({ filename, previous_filename, status }): ListedFile => ({
    status: FILE_STATUSES[status] ?? 'M',
    path: filename,
    oldPath: previous_filename || filename,
  }),
);

/** `permission` shows maintain as `write` and triage as `read`; `role_name` may be a custom name. */
export const accessSchema = mapped(
  z.object({
    permission: z.string(),
    role_name: text,
    user: z.nullish(
      z.object({ permissions: z.nullish(z.object({ maintain: z.nullish(z.boolean()) })) }),
    ),
  }),
  ({ permission, role_name, user }): Access => {
    if (permission === 'admin') return 'admin';
    if (role_name === 'maintain' || user?.permissions?.maintain) return 'maintain';
    return permission === 'write' ? 'write' : 'none';
  },
);

export function parseAnswer<Value>(schema: z.ZodMiniType<Value>, data: unknown): Value {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = ['answer', ...(issue?.path ?? [])].join('.');
  throw new InfraError(`GitHub sent something unexpected in \`${field}\`.`);
}
