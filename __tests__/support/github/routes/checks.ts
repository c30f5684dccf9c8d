import { checkRunJson } from '../payloads.js';
import type { CheckRun } from '../state.js';
import { type Call, forbidden, found, limit, paged, Refusal, type Routes } from './route.js';

const MAX_TITLE = 255;
const MAX_TEXT_BYTES = 65_535;

type Fields = Pick<CheckRun, 'name' | 'head_sha'> & Partial<CheckRun>;

/** Annotations are appended; everything else is replaced. */
function apply(run: CheckRun, { output, ...fields }: Fields) {
  const added = output?.annotations ?? [];
  for (const { title = '', message, raw_details = '' } of added) {
    limit('annotation title', title.length, MAX_TITLE);
    limit('annotation message', Buffer.byteLength(message), MAX_TEXT_BYTES);
    limit('annotation raw_details', Buffer.byteLength(raw_details), MAX_TEXT_BYTES);
  }
  if (fields.status === 'completed' && !fields.conclusion) {
    throw new Refusal(422, 'conclusion is required for a completed check run');
  }
  return Object.assign(run, fields, fields.conclusion && { status: 'completed' }, {
    output: { ...run.output, ...output, annotations: [...run.output.annotations, ...added] },
  });
}

export const checkRoutes: Routes = {
  'checks/create': {
    scope: 'checks',
    answer({ state, body, token }: Call<Fields>) {
      const { name, head_sha } = body;
      if (state.commitOf(head_sha) !== head_sha) throw new Refusal(422, 'No commit found for SHA');
      const blank = { id: state.nextId(), status: 'queued', output: { annotations: [] } };
      const run = apply({ ...blank, name, head_sha, token }, body);
      state.checkRuns.push(run);
      return { status: 201, json: checkRunJson(state, run) };
    },
  },
  'checks/update': {
    scope: 'checks',
    answer({ state, params, body, token }: Call<Fields>) {
      const run = found(state.checkRuns.find(({ id }) => id === Number(params.check_run_id)));
      if (run.token !== token) throw forbidden();
      return { json: checkRunJson(state, apply(run, body)) };
    },
  },
  'checks/list-for-ref': {
    scope: 'checks',
    answer(call) {
      const { state, params, query } = call;
      const sha = found(state.commitOf(params.ref));
      const all = state.checkRuns.filter(
        ({ head_sha, name }) => head_sha === sha && name === (query.check_name ?? name),
      );
      const latest = [...new Map(all.map((run) => [run.name, run])).values()];
      const runs = (query.filter === 'all' ? all : latest).reverse();
      return paged(call, runs, (page) => ({
        total_count: runs.length,
        check_runs: page.map((run) => checkRunJson(state, run)),
      }));
    },
  },
};
