import { expect, test } from '@jest/globals';
import { createCache } from '../../src/core/cache.js';
import { openContext } from '../../src/facts/context.js';
import { progressOf } from '../../src/facts/work/progress.js';
import { openSources } from '../../src/facts/sources.js';
import { settingsOf } from '../support/check.js';
import { MemoryRepo } from '../support/memory.js';

const CODE = { 'src/a.ts': 'a', 'src/b.ts': 'b', 'src/c.ts': 'c', 'README.md': '' };
const PLAN = 'docs/plans/cart.md';
const [SPEC, DESIGN, TASKS] = ['proposal', 'design', 'tasks'].map(
  (it) => `openspec/changes/cart/${it}.md`,
);
const phase = (name) => `.planning/phases/01-cart/01-${name}.md`;
const modify = (...names) => names.map((name) => `- Modify \`src/${name}.ts\`\n`).join('');
const [a, b] = [{ 'src/a.ts': 'new' }, { 'src/b.ts': 'new' }];

async function statesOf(branch, onBase = {}) {
  const repo = new MemoryRepo();
  const base = repo.commit(null, { ...CODE, ...onBase });
  const request = {
    settings: await settingsOf(),
    repository: repo.open(),
    base: { name: 'main', commit: base },
    head: { name: 'work', commit: repo.commit(base, branch) },
    now: new Date(),
  };
  const context = await openContext(await openSources(request, createCache()), { request });
  return context.specs.map((spec) => context.ask(progressOf)(spec).state).join(' ');
}

test.each([
  ['half of the files', { [PLAN]: modify('a', 'b'), ...a }, 'carried-out'],
  ['a third', { [PLAN]: modify('a', 'b', 'c'), ...a }, 'proposed'],
  ['only prose', { [PLAN]: 'Update `README.md`.', 'README.md': 'new' }, 'proposed'],
  ['a mention', { [PLAN]: 'See `src/a.ts`.', ...a }, 'proposed'],
  ['a non-goal', { [PLAN]: `## Out of scope\n\n${modify('a')}`, ...a }, 'proposed'],
  ['a bare name that is made', { [PLAN]: 'Create `d.ts`.', 'src/d.ts': 'd' }, 'carried-out'],
  [
    'bare names that are not',
    { [PLAN]: `Create \`x.ts\` and \`y.ts\`.\n${modify('a')}`, ...a },
    'proposed',
  ],
  ['a deletion', { [PLAN]: 'Delete `src/a.ts`.', 'src/a.ts': null }, 'carried-out'],
  ['a status', { [PLAN]: `Status: Done\n\n${modify('a')}` }, 'finished'],
  ['ticked orders', { [PLAN]: '- [x] Modify `src/a.ts`' }, 'carried-out'],
  ['a ticked task list', { [DESIGN]: modify('a'), [TASKS]: '- [x] Do' }, 'carried-out carried-out'],
  ['a ticked checklist', { [DESIGN]: modify('a'), [SPEC]: '- [x] Clear' }, 'proposed proposed'],
  ['a finished design', { [DESIGN]: 'Status: Complete', [TASKS]: '- [ ] Do' }, 'finished proposed'],
  ['two features', { [PLAN]: modify('a'), [TASKS]: modify('b'), ...a }, 'carried-out proposed'],
  [
    'two plans of a phase',
    { [phase('01-PLAN')]: modify('a'), [phase('02-PLAN')]: modify('b'), ...b },
    'proposed carried-out',
  ],
  ['a new summary', { [phase('01-PLAN')]: modify('a'), [phase('01-SUMMARY')]: '' }, 'carried-out'],
])('%s', async (_name, branch, states) => {
  expect(await statesOf(branch)).toBe(states);
});

test.each([
  ["a sibling's orders", { [SPEC]: 'A cart.', ...a }, { [TASKS]: modify('a') }, 'carried-out'],
  [
    'notes beside the feature',
    { [SPEC]: 'A cart.' },
    { 'openspec/changes/cart/research.md': 'Status: Complete' },
    'proposed',
  ],
  ['a summary', { [phase('01-PLAN')]: modify('a') }, { [phase('01-SUMMARY')]: '' }, 'finished'],
])('on base: %s', async (_name, branch, onBase, states) => {
  expect(await statesOf(branch, onBase)).toBe(states);
});
