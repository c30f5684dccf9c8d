import { commentJson, userJson } from '../payloads.js';
import { BOT, type Comment } from '../state.js';
import { type Call, found, limit, paged, pullOf, Refusal, type Routes } from './route.js';

const MAX_COMMENT = 65_536;

function commentOf({ state, params }: Call<unknown>) {
  return found(state.comments.find(({ id }) => id === Number(params.comment_id)));
}

function textOf({ body: { body } }: Call<{ body: string }>) {
  if (body.trim() === '') throw new Refusal(422, 'body cannot be blank');
  limit('body', body.length, MAX_COMMENT);
  return body;
}

function requireUnlocked({ state }: Call<unknown>, number: number) {
  if (!state.pulls.find((pull) => pull.number === number)?.locked) return;
  throw new Refusal(403, 'Unable to create comment because issue is locked.');
}

function reactionJson({ id, login, content }: Comment['reactions'][number]) {
  return { id, content, user: userJson(login) };
}

export const commentRoutes: Routes = {
  'issues/list-comments': {
    scope: 'pull-requests',
    answer(call) {
      const { number } = pullOf(call);
      const comments = call.state.comments
        .filter(({ pull }) => pull === number)
        .map((comment) => commentJson(call.state, comment));
      return paged(call, comments);
    },
  },
  'issues/delete-comment': {
    scope: 'pull-requests',
    answer(call) {
      call.state.comments.splice(call.state.comments.indexOf(commentOf(call)), 1);
      return { status: 204, json: '' };
    },
  },
  'issues/create-comment': {
    scope: 'pull-requests',
    answer(call: Call<{ body: string }>) {
      requireUnlocked(call, pullOf(call).number);
      const comment = call.state.addComment(pullOf(call).number, BOT, textOf(call));
      return { status: 201, json: commentJson(call.state, comment) };
    },
  },
  'issues/update-comment': {
    scope: 'pull-requests',
    answer(call: Call<{ body: string }>) {
      const comment = commentOf(call);
      requireUnlocked(call, comment.pull);
      call.state.editComment(comment, textOf(call));
      return { json: commentJson(call.state, comment) };
    },
  },
  'reactions/list-for-issue-comment': {
    scope: 'pull-requests',
    answer: (call) => paged(call, commentOf(call).reactions.map(reactionJson)),
  },
  'reactions/create-for-issue-comment': {
    scope: 'pull-requests',
    answer(call: Call<{ content: string }>) {
      const { reactions, pull } = commentOf(call);
      requireUnlocked(call, pull);
      const { content } = call.body;
      const earlier = reactions.find((one) => one.login === BOT && one.content === content);
      if (earlier) return { json: reactionJson(earlier) };
      const reaction = { id: call.state.nextId(), login: BOT, content };
      reactions.push(reaction);
      return { status: 201, json: reactionJson(reaction) };
    },
  },
};
