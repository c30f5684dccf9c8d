import { readdirSync, statSync, writeFileSync } from 'node:fs';
import Module from 'node:module';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runCli } from '../support/cli.js';
import { temporaryFolder } from '../support/repo.js';

const onNewNode = 'enableCompileCache' in Module ? test : test.skip;

onNewNode(
  'keeps all of the compiled code, uses it, and replaces it when it is damaged',
  async () => {
    const cache = temporaryFolder();
    const env = { XDG_CACHE_HOME: cache, NODE_DEBUG_NATIVE: 'COMPILE_CACHE' };
    const run = () => runCli(cache, ['explain', 'FILE_MISSING'], env);
    const { stdout } = await run();
    const files = readdirSync(cache, { recursive: true, encoding: 'utf8' }).map((it) =>
      join(cache, it),
    );
    const largest = files.sort((one, other) => statSync(other).size - statSync(one).size)[0];
    // The top level alone takes under 1 MB.
    expect(statSync(largest).size).toBeGreaterThan(2e6);
    expect((await run()).stderr).toMatch(/commands\.js was accepted/);
    writeFileSync(largest, 'damaged');
    expect(await run()).toMatchObject({ code: 0, stdout });
    expect((await run()).stderr).toMatch(/commands\.js was accepted/);
  },
);
