import { expect, test } from '@jest/globals';
import { type CommandResults, recording } from '../../src/bot/subject/command-results.js';

/** Gives the programs that really ran, and the record. A program named `matches` prints an error pattern. */
async function runAll(programs: string[], known?: CommandResults, commit = 'tip') {
  const ran: string[] = [];
  const { runner, results } = recording(
    async ({ argv: [program] }) => {
      ran.push(program);
      const output = {
        excerpt: '',
        errorLines: [],
        matchedLine: program === 'matches' ? 'bad' : null,
      };
      return { outcome: 'exited', exitCode: 0, durationMs: 1, ...output };
    },
    { commit, known, redact: String },
  );
  for (const program of programs) {
    await runner({ purpose: 'build', argv: [program], directory: '.', timeoutSeconds: 1 });
  }
  return { ran, results };
}

test('a command without a result runs after all those before it', async () => {
  const { results } = await runAll(['install', 'build', 'validate']);
  expect((await runAll(['install', 'build'], results)).ran).toEqual([]);
  const programs = ['install', 'other', 'validate'];
  expect((await runAll(programs, results)).ran).toEqual(programs);
});

test('a result holds for one commit', async () => {
  const { results } = await runAll(['build']);
  expect((await runAll(['build'], results, 'later')).ran).toEqual(['build']);
});

test('output that matches an error pattern is no pass', async () => {
  const { results } = await runAll(['matches']);
  expect(results.passed).toEqual([]);
  expect(await runAll(['matches'], results)).toEqual({ ran: [], results });
});
