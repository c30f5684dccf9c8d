#!/usr/bin/env node
import { join } from 'node:path';
import { useCompileCache } from './terminal/cache.js';

const args = process.argv.slice(2);
const grammarsDirectory = join(import.meta.dirname, '..', 'grammars');

// An agent runs `hook` after every edit, so it starts without the rest.
// The bundle is CommonJS, which has no `await` at the top.
if (args[0] === 'hook' && !args.includes('--help') && !args.includes('-h')) {
  useCompileCache();
  void import('./terminal/hook/hook.js').then(({ runHook }) => runHook(grammarsDirectory));
} else {
  void import('./terminal/load-commands.js')
    .then(({ loadCommands }) => loadCommands())
    .then(({ runProgram }) => runProgram(args, grammarsDirectory));
}
