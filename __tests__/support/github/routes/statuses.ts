import type { Status } from '../state.js';
import { type Call, found, limit, paged, Refusal, type Routes } from './route.js';

const MAX_DESCRIPTION = 140;
const MAX_FOR_ONE_CONTEXT = 1000;

export const statusRoutes: Routes = {
  'repos/create-commit-status': {
    scope: 'statuses',
    answer({ state, params: { sha }, body }: Call<Pick<Status, 'state'> & Partial<Status>>) {
      if (state.commitOf(sha) !== sha) throw new Refusal(422, `No commit found for SHA: ${sha}`);
      const description = body.description ?? '';
      limit('description', description.length, MAX_DESCRIPTION);
      if (/[\u{10000}-\u{10ffff}]/u.test(description)) {
        throw new Refusal(422, "description doesn't accept 4-byte Unicode");
      }
      const earlier = state.statuses.filter(
        (one) => one.sha === sha && one.context === body.context,
      );
      if (earlier.length >= MAX_FOR_ONE_CONTEXT) {
        throw new Refusal(422, 'This SHA and context has reached the maximum number of statuses.');
      }
      return { status: 201, json: state.addStatus(sha, body) };
    },
  },
  'repos/list-commit-statuses-for-ref': {
    scope: 'statuses',
    answer(call) {
      const sha = found(call.state.commitOf(call.params.ref));
      return paged(call, call.state.statuses.filter((status) => status.sha === sha).reverse());
    },
  },
};
