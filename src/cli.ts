#!/usr/bin/env node
import { join } from 'node:path';
import { runHook } from './terminal/hook/hook.js';

const args = process.argv.slice(2);
const grammarsDirectory = join(import.meta.dirname, '..', 'grammars');

// An agent runs `hook` after every edit, so it starts without the rest.
if (args[0] === 'hook' && !args.includes('--help') && !args.includes('-h')) {
  runHook(grammarsDirectory);
} else {
  // The bundle is CommonJS, which has no `await` at the top.
  void import('./terminal/commands.js').then(({ runProgram }) =>
    runProgram(args, { grammarsDirectory }),
  );
}
