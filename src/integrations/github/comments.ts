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
  'comments' | 'createComment' | 'editComment' | 'deleteComment' | 'reactions' | 'react'
>;

export function commentRoutes({ octokit, repo }: Client, botLogin: string): Comments {
  const { issues, reactions } = octokit.rest;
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
      const isIt = (comment: Comment): boolean =>
        isSameLogin(comment.author, botLogin) && comment.body === body;
      await pace();
      const request = { ...repo, ...NO_RETRY, issue_number, body };
      const created = await createOnce(
        async () => parseAnswer(commentSchema, (await issues.createComment(request)).data),
        async () => (await comments(issue_number)).find(isIt),
      );
      await requireOwn(created);
    },
    // The reading that follows every write notices a comment that was deleted meanwhile.
    async editComment(comment_id, body) {
      await unlessAbsent(issues.updateComment({ ...repo, comment_id, body }));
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
