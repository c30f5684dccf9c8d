import { validate } from './openapi.js';
import { checkRoutes } from './routes/checks.js';
import { commentRoutes } from './routes/comments.js';
import { labelRoutes } from './routes/labels.js';
import { lineCommentRoutes } from './routes/line-comments.js';
import { pullRoutes } from './routes/pulls.js';
import { repositoryRoutes } from './routes/repository.js';
import { type Answer, type Call, forbidden, Refusal, type Routes } from './routes/route.js';
import { statusRoutes } from './routes/statuses.js';
import type { State } from './state.js';

const ROUTES: Routes = {
  ...checkRoutes,
  ...commentRoutes,
  ...labelRoutes,
  ...lineCommentRoutes,
  ...pullRoutes,
  ...repositoryRoutes,
  ...statusRoutes,
};

function admit(operation: string, method: string, call: Call<unknown>) {
  const { state, params, token } = call;
  const permissions = state.tokens.get(token);
  if (!permissions) throw new Refusal(401, 'Bad credentials');
  validate(operation, call.query, call.body);

  if (state.rateLimit.remaining === 0) throw new Refusal(403, 'API rate limit exceeded');
  state.rateLimit.remaining--;
  if (`${params.owner}/${params.repo}` !== state.fullName) throw new Refusal(404, 'Not Found');
  const { scope } = ROUTES[operation];
  const access = scope ? permissions[scope] : 'read';
  if (!access || (method !== 'GET' && access !== 'write')) throw forbidden();
}

export function answerRest(operation: string, method: string, call: Call<unknown>): Answer {
  try {
    admit(operation, method, call);
    return ROUTES[operation].answer(call as Call<never>);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { status: error.status, json: { message: error.message } };
  }
}

export function rateLimitHeaders({ rateLimit: { limit, remaining } }: State) {
  return {
    'x-ratelimit-limit': String(limit),
    'x-ratelimit-remaining': String(remaining),
    'x-ratelimit-used': String(limit - remaining),
    'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 3600),
  };
}
