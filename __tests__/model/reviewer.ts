import type { Memo } from '../../src/engine/memo.js';
import { connectModel } from '../../src/integrations/model.js';
import { checkRepo, settingsOf } from '../support/check.js';
import { type Provider, type Script, startModel } from '../support/model-server.js';
import { createRepo, type Files } from '../support/repo.js';

export const SPEC = 'docs/specs/receipts.md';
export const TEXT =
  '# Receipts\n\nModify `src/orders.ts`.\n\nAdd a **customerEmail** field\nto orders.\n';
export const ORDERS = 'export interface Order {\n  buyerEmail: string;\n}\n';
export const CLASH = {
  cost: 'stuck',
  title: 'The field exists',
  message: 'Orders already have an address.',
  spec_quote: 'Add a customerEmail field to orders.',
  path: 'src/orders.ts',
  code_quote: 'buyerEmail: string;',
};
export const BLOCKING = { severity: { MODEL_FINDING: 'BLOCKER' } };

export function branchWith(spec = TEXT, base: Files = {}) {
  const repo = createRepo({
    'src/orders.ts': ORDERS,
    'AGENTS.md': 'Money is in cents.\n',
    ...base,
  });
  repo.branch('work').commit({ [SPEC]: spec });
  return repo;
}
const untouched = branchWith();

/** Checks the repository with a scripted Reviewer on loopback. */
export async function reviewer(
  Reviewer: Script['Reviewer'],
  { repo = untouched, provider = 'anthropic' as Provider, settings: more = {} } = {},
) {
  const server = await startModel({ Reviewer }, provider);
  const settings = { ...more, model: server.settings };
  const connected = connectModel((await settingsOf(settings)).model!, {}, 'the-key');
  return {
    requests: server.requests,
    run: (memo?: Memo) => checkRepo(repo, { settings, request: { model: connected, memo } }),
    runWithoutModel: (memo?: Memo) => checkRepo(repo, { settings, request: { memo } }),
  };
}
