import { labelsJson } from '../payloads.js';
import { type Call, forbidden, pullOf, Refusal, type Routes } from './route.js';

export const labelRoutes: Routes = {
  'issues/add-labels': {
    scope: 'pull-requests',
    answer(call: Call<{ labels: string[] }>) {
      const { state, body, token } = call;
      const pull = pullOf(call);
      const mayCreate = state.tokens.get(token)?.issues === 'write';
      if (!mayCreate && body.labels.some((label) => !state.labels.has(label))) throw forbidden();
      for (const label of body.labels) state.labels.add(label);
      pull.labels = [...new Set([...pull.labels, ...body.labels])];
      return { json: labelsJson(pull) };
    },
  },
  'issues/remove-label': {
    scope: 'pull-requests',
    answer(call) {
      const pull = pullOf(call);
      const { name } = call.params;
      if (!pull.labels.includes(name)) throw new Refusal(404, 'Label does not exist');
      pull.labels = pull.labels.filter((label) => label !== name);
      return { json: labelsJson(pull) };
    },
  },
};
