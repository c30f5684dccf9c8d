import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Those that src/source/languages/ names. */
const GRAMMARS = ['go', 'java', 'javascript', 'python', 'rust', 'tsx', 'typescript'];

const FILES = {
  'web-tree-sitter.mjs': 'web-tree-sitter/web-tree-sitter.js',
  'web-tree-sitter.wasm': 'web-tree-sitter/web-tree-sitter.wasm',
  'LICENSE-web-tree-sitter': 'web-tree-sitter/LICENSE',
  'LICENSE-grammars': '@vscode/tree-sitter-wasm/LICENSE',
  ...Object.fromEntries(
    GRAMMARS.map((name) => [
      `${name}.wasm`,
      `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`,
    ]),
  ),
};

/** Copies tree-sitter beside the bundles, because ncc breaks its loader and corrupts its wasm. */
export async function copyGrammars(directory) {
  await mkdir(directory, { recursive: true });
  for (const [name, source] of Object.entries(FILES)) {
    const content = await readFile(new URL(`../node_modules/${source}`, import.meta.url));
    await writeFile(join(directory, name), content);
  }
}
