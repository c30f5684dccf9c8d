import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { bundlePath } from '../support/bundle.js';
import { AS_A_TERMINAL } from '../support/cli.js';
import { createRepo, GIT_ENV } from '../support/repo.js';
import { cart, GOOD_SPEC } from '../support/shop.js';

/** Runs the CLI on a spec whose file changed on base, and types at its prompt. */
async function answer(typed: string, EDITOR?: string) {
  const repo = createRepo(cart(1)).branch('work');
  repo.commit(GOOD_SPEC);
  repo.commitOn('main', cart(2));
  const child = spawn(process.execPath, [AS_A_TERMINAL, bundlePath('cli'), '--format', 'json'], {
    cwd: repo.dir,
    env: { ...GIT_ENV, EDITOR },
  });
  child.stdin.end(typed);
  const [json, prompt] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  expect(prompt).toContain('Choice [f/u/a/i/q]: ');
  return [child.exitCode, JSON.parse(json).alignment_issues[0].resolution];
}

test.each([
  ['i\nI KNOW THIS WILL BREAK\n', [0, 'IGNORE']],
  ['?\ni\ni know this will break\nQ\n', [3, null]],
  ['f\n\na\n', [0, 'ACKNOWLEDGE']],
  ['u\n\n', [3, null]],
])('typing %j at the prompt gives %j', async (typed, outcome) => {
  expect(await answer(typed)).toEqual(outcome);
});

test('an edit of the spec in $EDITOR settles drift', async () => {
  expect(await answer('u\n', 'echo "The new rate holds." >>')).toEqual([0, 'UPDATE_SPEC']);
});
