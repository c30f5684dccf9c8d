import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { ConfigError } from '../../core/errors.js';
import { type Comment, type GitHub, isSameLogin } from '../../core/ports/github.js';
import { commentSchema, parseAnswer, reactionSchema } from './answers.js';
import { type Client, createOnce, NO_RETRY, PAGE, unlessAbsent } from './client.js';

/** GitHub allows 80 new pieces of content a minute. */
const COMMENTS_A_MINUTE = 78;

type Comments = Pick<
  GitHub,
  | `${'create' | 'delete'}${'' | 'Line'}Comment`
  | 'editComment'
  | 'lineComments'
  | 'comments'
  | 'reactions'
  | 'react'
>;

export function commentRoutes({ octokit, repo }: Client, botLogin: string): Comments {
  const { issues, pulls, reactions } = octokit.rest;
  const createdAt: number[] = [];

  async function pace(): Promise<void> {
    const wait = (createdAt.at(-COMMENTS_A_MINUTE) ?? 0) + 60_000 - Date.now();
    if (wait > 0) await sleep(wait);
    createdAt.push(Date.now());
  }

  async function comments(issue_number: number): Promise<Comment[]> {
    const data = await octokit.paginate(issues.listComments, { ...repo, ...PAGE, issue_number });
    return parseAnswer(z.array(commentSchema), data).sort((one, other) => one.id - other.id);
  }

  async function lineComments(pull_number: number): Promise<Comment[]> {
    const query = { ...repo, ...PAGE, pull_number };
    const data = await octokit.paginate(pulls.listReviewComments, query);
    return parseAnswer(z.array(commentSchema), data);
  }

  function ownWith(body: string, among: Comment[]): Comment | undefined {
    return among.find((comment) => isSameLogin(comment.author, botLogin) && comment.body === body);
  }

  async function deleteComment(comment_id: number): Promise<void> {
    await unlessAbsent(issues.deleteComment({ ...repo, comment_id }));
  }

  /** A comment under another login would not be recognised, and every run would add one. */
  async function requireOwn({ id, author }: Comment): Promise<void> {
    if (isSameLogin(author, botLogin)) return;
    await deleteComment(id);
    throw new ConfigError(
      `Set the input \`bot-login\` to \`${author}\`: the token comments as that account.`,
    );
  }

  return {
    comments,
    deleteComment,
    async createComment(issue_number, body) {
      await pace();
      const request = { ...repo, ...NO_RETRY, issue_number, body };
      const created = await createOnce(
        async () => parseAnswer(commentSchema, (await issues.createComment(request)).data),
        async () => ownWith(body, await comments(issue_number)),
      );
      await requireOwn(created);
    },
    // The reading that follows every write notices a comment that was deleted meanwhile.
    async editComment(comment_id, body) {
      await unlessAbsent(issues.updateComment({ ...repo, comment_id, body }));
    },
    lineComments,
    async createLineComment({ number, head }, comment) {
      const place = { pull_number: number, commit_id: head.commit, side: 'RIGHT' } as const;
      const request = { ...repo, ...NO_RETRY, ...place, ...comment };
      await pace();
      const created = await createOnce<unknown>(
        () => unlessAbsent(pulls.createReviewComment(request), 422),
        async () => ownWith(comment.body, await lineComments(number)),
      );
      return created !== undefined;
    },
    async deleteLineComment(comment_id) {
      await unlessAbsent(pulls.deleteReviewComment({ ...repo, comment_id }));
    },
    async reactions(comment_id) {
      const query = { ...repo, ...PAGE, comment_id };
      const data = await unlessAbsent(octokit.paginate(reactions.listForIssueComment, query));
      return parseAnswer(z.array(reactionSchema), data ?? [])
        .filter(({ user }) => isSameLogin(user, botLogin))
        .map(({ content }) => content);
    },
    async react(comment_id, content) {
      await reactions.createForIssueComment({ ...repo, comment_id, content });
    },
  };
}
