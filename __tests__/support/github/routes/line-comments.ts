import { userJson } from '../payloads.js';
import { BOT, type LineComment, timestamp } from '../state.js';
import { type Call, found, paged, pullOf, Refusal, type Routes } from './route.js';

type Sent = Pick<LineComment, 'path' | 'line' | 'body'> & { commit_id: string };

function lineCommentJson({ author, ...comment }: LineComment) {
  return { ...comment, user: userJson(author), created_at: timestamp(), updated_at: timestamp() };
}

function isInDiff(call: Call<Sent>) {
  const { commit_id, path, line } = call.body;
  const range = `refs/heads/${pullOf(call).base.ref}...${commit_id}`;
  const hunks = call.state.repo
    .git('diff', range, '--', path)
    .matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm);
  return [...hunks].some(([, first, count = 1]) => line >= +first && line < +first + +count);
}

export const lineCommentRoutes: Routes = {
  'pulls/list-review-comments': {
    scope: 'pull-requests',
    answer(call) {
      const comments = call.state.lineComments.filter(({ pull }) => pull === pullOf(call).number);
      return paged(call, comments.map(lineCommentJson));
    },
  },
  'pulls/create-review-comment': {
    scope: 'pull-requests',
    answer(call: Call<Sent>) {
      if (!isInDiff(call)) throw new Refusal(422, 'line must be part of the diff');
      const { state, body } = call;
      const comment = { ...body, id: state.nextId(), pull: pullOf(call).number, author: BOT };
      state.lineComments.push(comment);
      return { status: 201, json: lineCommentJson(comment) };
    },
  },
  'pulls/delete-review-comment': {
    scope: 'pull-requests',
    answer({ state: { lineComments }, params }) {
      const comment = found(lineComments.find(({ id }) => id === Number(params.comment_id)));
      lineComments.splice(lineComments.indexOf(comment), 1);
      return { status: 204, json: '' };
    },
  },
};
