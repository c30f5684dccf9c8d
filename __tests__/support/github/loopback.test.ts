import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { Octokit } from '@octokit/rest';
import { createRepo, GIT_ENV } from '../repo.js';
import { startGitHub } from './github.js';
import { issueToken } from './runner.js';
import { API_PATH } from './server.js';
import type { Permissions } from './state.js';

const where = { owner: 'acme', repo: 'shop' };
const silent = { debug() {}, info() {}, warn() {}, error() {} };

async function start(permissions?: Permissions) {
  const github = await startGitHub({ 'src/cart.ts': 'one\n' });
  const pull = github.open({ 'docs/specs/a.md': 'A spec\n' }, { fork: true });
  const auth = issueToken(github.state, permissions);
  const api = new Octokit({ auth, baseUrl: github.state.url + API_PATH, log: silent });
  return { github, pull, auth, api, issue: { ...where, issue_number: pull.number } };
}

test('pages lists', async () => {
  const { pull, api, issue } = await start();
  for (let count = 0; count < 130; count++) pull.comment('writer', 'Hello');
  expect((await api.issues.listComments({ ...issue, per_page: 500 })).data).toHaveLength(100);
  expect(await api.paginate(api.issues.listComments, issue)).toHaveLength(130);
});

test('serves files and the changes of a pull request', async () => {
  const { github, pull, api } = await start();
  const moved = github.open({ 'src/cart.ts': null, 'src/bag.ts': 'one\n' });
  github.push({ 'src/cart.ts': 'two\n' });
  const content = await api.repos.getContent({ ...where, path: 'src/cart.ts', ref: 'main' });
  expect(content.data).toMatchObject({ content: btoa('two\n') });
  const tip = github.tipOf('main');
  expect((await api.pulls.get({ ...where, pull_number: pull.number })).data.base.sha).not.toBe(tip);
  expect((await api.pulls.listFiles({ ...where, pull_number: moved.number })).data).toEqual([
    { status: 'renamed', filename: 'src/bag.ts', previous_filename: 'src/cart.ts' },
  ]);
});

test("refuses what breaks GitHub's schemas and limits, and remembers it", async () => {
  const { github, pull, api, issue } = await start();
  const status = { ...where, sha: pull.head, state: 'success' as const };
  const note = { path: 'a', start_line: 1, end_line: 1, annotation_level: 'notice', message: 'm' };
  const output = { title: 't', summary: 's', annotations: Array(51).fill(note) };
  for (const request of [
    () => api.repos.createCommitStatus({ ...status, description: 'x'.repeat(141) }),
    () => api.repos.createCommitStatus({ ...status, description: '🎉' }),
    () => api.checks.create({ ...where, name: 'n', head_sha: pull.head, output }),
    () => api.issues.createComment({ ...issue, body: 'x'.repeat(65_537) }),
    () => api.pulls.list({ ...where, stat: 'open' }),
  ]) {
    await expect(request()).rejects.toMatchObject({ status: 422 });
  }
  expect(github.traffic.mistakes).toHaveLength(5);
});

test('holds a token to its permissions and to the labels that exist', async () => {
  const { pull, api, issue } = await start({ statuses: 'read', 'pull-requests': 'write' });
  for (const request of [
    () => api.repos.createCommitStatus({ ...where, sha: pull.head, state: 'success' }),
    () => api.issues.addLabels({ ...issue, labels: ['new'] }),
  ]) {
    await expect(request()).rejects.toMatchObject({ status: 403 });
  }
  await api.issues.addLabels({ ...issue, labels: ['adversary:pass'] });
  expect(pull.labels).toEqual(['adversary:pass']);
});

test('loses the answer to a write that took effect', async () => {
  const { github, pull, api, issue } = await start();
  github.traffic.fail('issues/create-comment', { status: 502, applied: true });
  github.traffic.before('issues/create-comment', () => pull.comment('writer', 'First'));
  const create = () => api.issues.createComment({ ...issue, body: 'Hello' });
  await expect(create()).rejects.toMatchObject({ status: 502 });
  await create();
  expect(pull.comments.map(({ body }) => body)).toEqual(['First', 'Hello', 'Hello']);
});

test('serves git with filters, to a token only', async () => {
  const { github, pull, auth } = await start();
  const clone = createRepo();
  clone.git('remote', 'add', 'origin', `${github.state.url}/acme/shop`);
  const fetch = (...settings: string[]) =>
    promisify(execFile)(
      'git',
      [...settings, 'fetch', '--filter=blob:none', 'origin', 'refs/pull/1/head:head'],
      { cwd: clone.dir, env: { ...GIT_ENV, GIT_TERMINAL_PROMPT: '0' } },
    );
  await expect(fetch()).rejects.toThrow('could not read Username');
  await fetch('-c', `http.extraheader=AUTHORIZATION: basic ${btoa(`x-access-token:${auth}`)}`);
  expect(clone.git('rev-parse', 'head')).toBe(pull.head);
  expect(clone.git('rev-list', '--objects', '--missing=print', 'head')).toMatch(/^\?/m);
  expect(github.traffic.requests.filter((one) => one.operation === 'git/fetch')).toHaveLength(1);
});
