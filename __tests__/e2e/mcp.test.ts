import { expect, test } from '@jest/globals';
import { startMcp } from '../support/mcp.js';
import { createRepo } from '../support/repo.js';
import { cart, SETTINGS, SPEC, specOf } from '../support/shop.js';

test('serves read-only tools that see the working tree as it is at each call', async () => {
  const repo = createRepo({ ...cart(1), [SETTINGS]: 'build_command: [touch, built]' });
  const server = await startMcp(repo.dir);
  const missing = async (input) =>
    (await server.call('check_spec', input)).structuredContent.findings.map((it) => it.title);
  const text = specOf('Modify `src/tax.ts`');
  try {
    expect((await server.request('tools/list')).tools).toMatchObject(
      ['check_spec', 'related_files', 'explain_rule'].map((name) => ({
        name,
        annotations: { readOnlyHint: true },
      })),
    );
    expect(await missing({ text })).toEqual(['`src/tax.ts` does not exist']);
    repo.write({ 'src/tax.ts': '', [SPEC]: specOf('Modify `src/fee.ts`') });
    expect(await Promise.all([missing({ text }), missing({ path: SPEC })])).toEqual([
      [],
      ['`src/fee.ts` does not exist'],
    ]);
    repo.commit({ 'src/tax.ts': null, 'src/fee.ts': '', [SPEC]: null });
    expect(await missing({ text: specOf('Modify `src/fee.ts`', 'Modify `src/tax.ts`') })).toEqual([
      '`src/tax.ts` does not exist',
    ]);

    for (const input of [{}, { path: 'nowhere.md' }, { text: ' ' }])
      expect(await server.call('check_spec', input)).toMatchObject({ isError: true });
    expect((await server.call('explain_rule', { rule: 'file-missing' })).content[0].text).toMatch(
      /^## FILE_MISSING/,
    );
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
  } finally {
    expect(await server.close()).toBe(0);
  }
});

test('gives the files that a plan may have forgotten, or says that none were sought', async () => {
  const repo = createRepo({ ...cart(1), 'src/till.ts': "import { TAX_RATE } from './cart';\n" });
  const server = await startMcp(repo.dir);
  const said = async (tool: string) =>
    (await server.call(tool, { text: specOf('Change `TAX_RATE` in `src/cart.ts`') })).content[0]
      .text;
  try {
    expect(await said('related_files')).toBe('- src/till.ts: uses `TAX_RATE` of `src/cart.ts`');
    expect(await said('check_spec')).toContain('- src/till.ts');
    repo.write({ [SETTINGS]: 'related_files: false' });
    expect(await said('related_files')).toMatch(/^Not checked: related files/);
  } finally {
    await server.close();
  }
});
