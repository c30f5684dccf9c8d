import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createCheckout } from '../../src/integrations/git/checkout.js';
import { createRepo, GIT_ENV, temporaryFolder } from '../support/repo.js';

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
