#!/usr/bin/env node
import { join } from 'node:path';
import { runProgram } from './terminal/program.js';

// With `await` here, ncc would wrap the bundle in a function, which V8 then parses twice.
void runProgram(process.argv.slice(2), {
  grammarsDirectory: join(import.meta.dirname, '..', 'grammars'),
});
