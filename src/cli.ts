#!/usr/bin/env node
import { join } from 'node:path';
import { runProgram } from './terminal/program.js';

process.exitCode = await runProgram(process.argv.slice(2), {
  grammarsDirectory: join(import.meta.dirname, '..', 'grammars'),
});
