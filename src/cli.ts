#!/usr/bin/env node
import { join } from 'node:path';
import { runProgram } from './terminal/program.js';

// The bundle is CommonJS, which has no `await` at the top.
void runProgram(process.argv.slice(2), {
  grammarsDirectory: join(import.meta.dirname, '..', 'grammars'),
});
