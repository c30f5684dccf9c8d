import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LANGUAGES } from '../src/code/languages/index.js';

const GRAMMARS = LANGUAGES.flatMap(({ grammars }) => Object.values(grammars)).flatMap(
  (it) => it ?? [],
);

/** VS Code's package has every grammar but this one. */
const KOTLIN = '@tree-sitter-grammars/tree-sitter-kotlin';

const FILES = {
  'web-tree-sitter.cjs': 'web-tree-sitter/web-tree-sitter.cjs',
  'web-tree-sitter.wasm': 'web-tree-sitter/web-tree-sitter.wasm',
  'LICENSE-web-tree-sitter': 'web-tree-sitter/LICENSE',
  'LICENSE-grammars': '@vscode/tree-sitter-wasm/LICENSE',
  'LICENSE-kotlin': `${KOTLIN}/LICENSE`,
  ...Object.fromEntries(
    GRAMMARS.map((name) => [
      `${name}.wasm`,
      `${name === 'kotlin' ? KOTLIN : '@vscode/tree-sitter-wasm/wasm'}/tree-sitter-${name}.wasm`,
    ]),
  ),
};

// The package of grammars ships its own licence alone.
const NOTICE = [
  'The grammars are built from these projects. Each has the MIT licence, whose terms are in',
  'LICENSE-grammars.',
  '',
  ...LANGUAGES.flatMap(({ credits }) => credits),
  '',
].join('\n');

/** Copies tree-sitter beside the bundles, because ncc breaks its loader and corrupts its wasm. */
export async function copyGrammars(directory: string): Promise<void> {
  await mkdir(directory, { recursive: true });
  for (const [name, source] of Object.entries(FILES)) {
    const content = await readFile(new URL(`../node_modules/${source}`, import.meta.url));
    await writeFile(join(directory, name), content);
  }
  await writeFile(join(directory, 'NOTICE-grammars'), NOTICE);
}
