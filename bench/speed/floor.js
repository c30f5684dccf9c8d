// The least that any checker must do: one Node process that asks git for the same facts.
import { execFileSync } from 'node:child_process';

const git = (args, input) => execFileSync('git', args, { input, maxBuffer: Infinity });

const mergeBase = git(['merge-base', 'main', 'work']).toString().trim();
git(['rev-list', '--count', '--left-right', 'main...work']);
git(['ls-tree', '-r', 'main']);
git(['diff', '-M', '--name-status', mergeBase, 'main']);
git(['diff', '-M', '--name-status', mergeBase, 'work']);
git(['log', '-n', '10', 'main']);
const named = process.argv.slice(2);
git(['cat-file', '--batch'], named.map((path) => `main:${path}\n`).join(''));
