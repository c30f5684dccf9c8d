import { readFileSync } from 'node:fs';
import { describe, expect } from '@jest/globals';
import { findings, startModel } from '../support/model-server.js';
import { scenario } from '../support/scenario.js';
import {
  BAD_SPEC,
  cart,
  GOOD_SPEC,
  idsIn,
  IGNORE,
  SPEC,
  specOf,
  startBlocked,
  startShop,
} from '../support/shop.js';

function reportOf({ outputs }: { outputs: Record<string, string> }) {
  return JSON.parse(readFileSync(outputs['report-path'], 'utf8'));
}

scenario(
  'a decision holds for the evidence seen until undone, and what only resembles one is refused',
  async () => {
    const { github, pull } = await startBlocked();
    for (let count = 0; count < 120; count++) pull.comment('writer', 'A long discussion');
    const ignored = await pull.say(
      'maintainer',
      `${IGNORE} cc @acme/team, password=hunter2hunter2`,
    );
    expect(pull.status?.description).toContain('overridden');
    expect([pull.labels, ignored.reactions]).toEqual([['adversary:pass'], ['+1']]);
    expect(reportOf(ignored).alignment_override).toBe(true);
    expect(pull.botComment?.body).toMatch(/overridden.* by maintainer/);
    expect(pull.botComment?.body).not.toMatch(/@acme|hunter2/);

    const moved = github.push(cart(3));
    await github.run(moved);
    await github.run(moved);
    expect([pull.status?.state, pull.labels]).toEqual(['failure', ['adversary:pending']]);
    expect(pull.replies).toEqual([expect.stringContaining('had passed')]);

    const acked = await pull.say('writer', '/align ack');
    expect(pull.status?.state).toBe('success');
    expect(reportOf(acked).alignment_issues).toMatchObject([{ resolution: 'ACKNOWLEDGE' }]);

    const green = pull.botComment?.body ?? '';
    await pull.say('writer', '/align undo');
    expect(pull.status?.state).toBe('failure');
    const body = pull.botComment?.body;

    pull.comment('stranger', green);
    const refused = ['stranger', 'triager', 'Copilot'].map((login) => pull.comment(login, IGNORE));
    const quoted = await pull.say('writer', `> ${IGNORE}\n\nShould we?`);
    expect(quoted).toMatchObject({ code: 0, requests: [], fetches: 0 });
    const missed = pull.comment('writer', IGNORE.toLowerCase());
    const { writes } = await github.run(missed);
    await github.run(missed);

    expect([pull.status?.state, pull.botComment?.body]).toEqual(['failure', body]);
    expect(JSON.stringify(writes)).not.toContain('pending');
    for (const { comment } of [...refused, missed]) {
      expect(comment.reactions).toMatchObject([{ content: 'confused' }]);
    }
    expect(pull.replies.slice(1)).toEqual([expect.stringContaining(IGNORE)]);
  },
);

scenario(
  'the settings decide who may override, and a failing API only delays a command',
  async () => {
    const { github, pull } = await startBlocked({
      override_permission: 'maintain',
      allow_self_override: false,
    });
    github.state.roles.set('author', 'admin');
    pull.comment('writer', IGNORE);
    pull.comment('author', IGNORE);
    github.traffic.fail(({ path }) => path.endsWith('/maintainer/permission'), { status: 403 });
    const [id] = idsIn(pull.botComment?.body);
    const { reactions } = await pull.say('maintainer', `/ALIGN  Ack ${id.toLowerCase()}\r\n`);
    expect([pull.status?.state, pull.replies.length, reactions]).toEqual(['failure', 2, []]);

    github.traffic.fail(({ path }) => path.includes('/reactions'), { status: 403 }, Infinity);
    expect((await pull.check()).code).toBe(0);
    expect([pull.status?.state, pull.replies.length]).toEqual(['success', 2]);
  },
);

scenario('a token that comments under another login is told what to set', async () => {
  const pull = (await startShop()).open(BAD_SPEC);
  await pull.check({ inputs: { 'bot-login': 'our-app[bot]' } });
  expect(pull.status?.description).toContain('`bot-login` to `github-actions[bot]`');
  expect(pull.comments).toEqual([]);
});

scenario('`quit` holds until the next push, and `update` settles drift after an edit', async () => {
  const { github, pull } = await startBlocked();
  await pull.say('author', '/align update\n/align help\n/align quit');
  expect([pull.checkRuns.at(-1)?.conclusion, pull.labels]).toEqual(['cancelled', []]);
  expect(pull.replies).toEqual([expect.stringContaining('/align undo')]);
  const run = await github.run(
    pull.push({ [SPEC]: specOf('Modify `src/cart.ts` at the new rate') }),
  );
  expect(reportOf(run)).toMatchObject({
    status: 'COMPLETE',
    alignment_issues: [{ resolution: 'UPDATE_SPEC' }],
  });
});

scenario('a `quit` that no run read before a push does not stop the new head', async () => {
  const { github, pull } = await startBlocked();
  const quit = pull.comment('author', '/align quit');
  const push = pull.push({ [SPEC]: specOf('Create `src/discounts.ts`') });
  await github.run(quit);
  await github.run(push);
  expect(pull.status?.state).toBe('success');

  pull.comment('author', '/align quit');
  await github.run(push);
  expect(pull.status?.description).toMatch(/^Aborted/);
});

scenario(
  'commands that were given before the bot had commented are no lost decisions',
  async () => {
    const github = await startShop();
    const pull = github.open(cart(2));
    await pull.say('writer', '/align fix\n/align plan');
    expect(pull.replies).toEqual([expect.stringContaining('No model is set')]);
    await github.run(pull.push(BAD_SPEC));
    expect(pull.botComment?.body).not.toContain('were lost');
  },
);

for (const body of ['/align update', '/align check\n/align ack']) {
  scenario(`${JSON.stringify(body)} before any blocker is not missed later`, async () => {
    const github = await startShop();
    const pull = github.open(cart(2));
    await pull.say('writer', body);
    await github.run(pull.push(BAD_SPEC));
    expect(pull.botComment?.body).toContain('FILE_MISSING');
    expect(pull.botComment?.body).not.toContain('were lost');
  });
}

scenario(
  'a deleted or damaged ledger is said, and its commands are not applied again',
  async () => {
    const { github, pull } = await startBlocked();
    await pull.say('writer', IGNORE);
    pull.deleteComment(pull.botComment);
    await pull.check();
    expect(pull.status?.state).toBe('failure');
    expect(pull.botComment?.body).toMatch(/deleted.*lost/);

    const edit = (from: string, to: string) =>
      pull.botComment &&
      github.state.editComment(pull.botComment, pull.botComment.body.replace(from, to));
    edit('ledger v1 ', 'ledger v1 AAAA');
    await pull.check();
    expect([pull.status?.state, pull.replies]).toEqual(['failure', []]);
    expect(pull.botComment?.body).toMatch(/unreadable.*lost/);

    edit('ledger v1 ', 'ledger v9 ');
    await pull.check();
    expect(pull.status?.description).toContain('newer');
    expect(pull.botComment?.body).toContain('ledger v9 ');
  },
);

describe('the model', () => {
  const FINDING = {
    ...{
      cost: 'silent',
      severity: 'BLOCKER',
      title: 'Tax comes first',
      message: 'It applies before.',
    },
    ...{
      spec_quote: 'to apply a discount',
      path: 'src/cart.ts',
      code_quote: 'export const TAX_RATE = 1;',
    },
  };

  scenario(
    'is asked once, for a fork only after a writer asks, and can be overridden',
    async () => {
      const model = await startModel({ Reviewer: [findings(FINDING)] }, 'openai');
      const github = await startShop({
        model: model.settings,
        severity: { MODEL_FINDING: 'BLOCKER' },
      });
      const pull = github.open(GOOD_SPEC, { fork: true });
      await github.open(GOOD_SPEC, { draft: true }).check();
      await pull.say('contributor', '/align check');
      expect(model.requests).toEqual([]);

      await pull.say('writer', '/align check');
      expect(pull.status?.state).toBe('failure');
      await pull.say('writer', IGNORE);
      expect([pull.status?.state, model.requests.length]).toEqual(['success', 1]);
    },
  );

  scenario('blocks with a debate that does not converge, until guidance helps', async () => {
    const planOf = (file: string) =>
      `---\nphase: 1\nplan: 1\nwave: 1\ndepends_on: []\nfiles_modified: [${file}]\n---\n<tasks>\n<task type="auto">\n<name>Discount</name>\n<files>${file}</files>\n<action>Modify \`${file}\` to apply a discount.</action>\n<verify>Run it.</verify>\n<done>It works.</done>\n</task>\n</tasks>\n`;
    const model = await startModel(
      {
        Reviewer: [findings()],
        Builder: ({ text }) =>
          planOf(text.includes('use the cart') ? 'src/cart.ts' : 'src/stock.ts'),
        Critic: ({ text }) =>
          text.includes('<files>src/stock.ts') ? findings(FINDING) : findings(),
      },
      'openai',
    );
    const github = await startShop({ model: model.settings, max_rounds: 1 });
    const pull = github.open(GOOD_SPEC);
    const event = pull.comment('writer', '/align plan');
    const run = await github.run(event);
    await github.run(event);
    expect([model.of('Builder').length, pull.replies.length]).toEqual([1, 1]);
    expect(pull.botComment?.body).toContain('PLAN_NOT_CONVERGED');
    expect(readFileSync(run.outputs['plan-path'], 'utf8')).toContain('<files>src/stock.ts');
    expect(run.summary).toContain('<files>src/stock.ts');

    await pull.say('writer', '/align guide use the cart');
    expect(pull.status?.state).toBe('success');
  });
});

scenario('staleness that a setting makes a blocker is shown, and can be overridden', async () => {
  const github = await startShop({ severity: { GIT_STALE: 'BLOCKER' } });
  const pull = github.open(GOOD_SPEC);
  github.push({ 'other.ts': '' });
  await pull.check();
  expect(pull.status?.state).toBe('failure');
  await pull.say('writer', IGNORE);
  expect(pull.status?.state).toBe('success');
});

scenario('a `quit` that is lost with the comment is said, though nothing blocks', async () => {
  const pull = (await startShop()).open(GOOD_SPEC);
  await pull.say('writer', '/align quit');
  pull.deleteComment(pull.botComment);
  await pull.check();
  expect(pull.botComment?.body).toMatch(/deleted.*lost/);
});
