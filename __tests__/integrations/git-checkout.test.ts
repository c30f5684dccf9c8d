import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { createCheckout } from '../../src/integrations/git/checkout.js';
import { answerGit, unzipped } from '../support/github/git-http.js';
import { createRepo, GIT_ENV, Repo, temporaryFolder } from '../support/repo.js';

const MAX_FETCHES = 5;

test('a server of plain files does not make a fetch call itself', async () => {
  const repo = createRepo({ a: 'text' });
  repo.git('update-server-info');
  let fetches = 0;
  const server = createServer(async (request, response) => {
    const path = request.url.replace(/^\/o\/r\.git|\?.*/g, '');
    if (path === '/info/refs') fetches += 1;
    const content = await readFile(join(repo.dir, '.git', path)).catch(() => null);
    response.writeHead(content && fetches < MAX_FETCHES ? 200 : 404).end(content);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const serverUrl = `http://127.0.0.1:${server.address().port}`;
  const remote = { serverUrl, repository: 'o/r', token: 'the-token' };
  const checkout = await createCheckout(temporaryFolder(), remote, GIT_ENV);
  const tip = await checkout.fetchBranch('main').finally(() => server.close());
  expect([tip, fetches]).toEqual([repo.git('rev-parse', 'main'), 1]);
});

/** A repository behind a server that hands its next requests for packs to `faults`. */
async function served(repo, env = {}) {
  const state = { repo, fullName: 'o/r', tokens: new Map([['the-token', { contents: 'read' }]]) };
  const faults = [];
  const server = createServer(async (request, response) => {
    const body = unzipped(request, await buffer(request));
    const reply = await answerGit(state, request, new URL(request.url, serverUrl), body);
    const fault = body.includes('command=fetch') && faults.shift();
    if (fault) fault(response, reply);
    else response.writeHead(reply.status, reply.headers).end(reply.content);
  }).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  const serverUrl = `http://127.0.0.1:${server.address().port}`;
  const remote = { serverUrl, repository: 'o/r', token: 'the-token' };
  return { faults, ...(await createCheckout(temporaryFolder(), remote, { ...GIT_ENV, ...env })) };
}

const refuse = (status) => (response) => response.writeHead(status).end();
const stall = () => undefined;
const cut = (response, { status, headers, content }) =>
  response
    .writeHead(status, headers)
    .write(content.subarray(0, content.length / 2), () => response.destroy());

test.concurrent.each([
  ['cut', cut, {}],
  ['stalled', stall, { GIT_HTTP_LOW_SPEED_TIME: '2' }],
  ['refused for now', refuse(403), {}],
])('a fetch that is %s is tried again', async (_name, fault, env) => {
  const repo = createRepo({ a: 'text' });
  const { faults, fetchBranch } = await served(repo, env);
  faults.push(fault);
  expect([await fetchBranch('main'), faults]).toEqual([repo.git('rev-parse', 'main'), []]);
});

test.concurrent("git's own fetches are tried again too", async () => {
  const text = 'line\n'.repeat(20);
  const repo = createRepo({ a: text, c: 'other' });
  const start = repo.git('rev-parse', 'main');
  repo.commit({ a: null, b: `${text}more\n` });
  const { faults, fetchBranch, repository, checkOut } = await served(repo);
  const tip = await fetchBranch('main');
  faults.push(cut);
  expect(await repository.diff(start, tip)).toMatchObject([{ status: 'R' }]);
  faults.push(cut);
  expect(await readFile(join(await checkOut(tip), 'c'), 'utf8')).toBe('other');
  expect(faults).toEqual([]);
  repository.release();
});

test.concurrent('a commit is missing only if the server says so', async () => {
  const repo = createRepo({ a: 'text' });
  const dropped = repo.git('commit-tree', '-m', 'Dropped', 'main^{tree}');
  const { faults, fetchBranch, repository } = await served(repo);
  await fetchBranch('main');
  faults.push(...Array(20).fill(refuse(502)));
  await expect(repository.commitOf(dropped)).rejects.toThrow('502');
  faults.length = 0;
  expect(await repository.commitOf(dropped)).toBe(dropped);
  expect(await repository.commitOf('1'.repeat(40))).toBeNull();
  repository.release();
});

test.concurrent.each([
  ['sha1', 'a branch'],
  ['sha256', 'a branch'],
  ['sha256', 'a commit'],
])("Git 3.0's defaults work on a %s repository, fetching %s first", async (format, first) => {
  const repo = new Repo(temporaryFolder());
  repo.git('init', '--initial-branch=main', `--object-format=${format}`);
  const base = repo.commit({ a: 'text' });
  const head = repo.branch('work').commit({ b: 'more' });
  const { fetchBranch, fetchCommits, checkOutMerge } = await served(repo, {
    GIT_DEFAULT_HASH: 'sha256',
    GIT_CONFIG_PARAMETERS: "'safe.bareRepository=explicit'",
  });
  if (first === 'a commit') await fetchCommits([head]);
  expect(await fetchBranch('main')).toBe(base);
  await fetchCommits([head]);
  expect(await readFile(join(await checkOutMerge(base, head), 'b'), 'utf8')).toBe('more');
});

test.concurrent('LFS content is downloaded only when asked for', async () => {
  const repo = createRepo({ '.gitattributes': 'big filter=lfs\n', big: 'pointer' });
  // This filter stands in for git-lfs, which reads the same variable.
  const { fetchBranch, checkOut } = await served(repo, {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'filter.lfs.smudge',
    GIT_CONFIG_VALUE_0: 'if [ "$GIT_LFS_SKIP_SMUDGE" = 1 ]; then cat; else printf content; fi',
  });
  const tip = await fetchBranch('main');
  const big = async (options) => readFile(join(await checkOut(tip, options), 'big'), 'utf8');
  expect([await big(), await big({ lfs: true })]).toEqual(['pointer', 'content']);
});
