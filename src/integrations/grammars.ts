import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as TreeSitter from 'web-tree-sitter';
import type { Grammars } from '../core/ports/grammars.js';
import { lazy, once } from '../core/once.js';
import { leaveWasmUnoptimised } from './wasm.js';

/** `directory` holds what scripts/grammars.ts copied. Nothing is read until a parser is wanted. */
export function loadGrammars(directory: string): Grammars {
  const runtime = lazy(async () => {
    leaveWasmUnoptimised();
    const file = join(directory, 'web-tree-sitter.cjs');
    const treeSitter = createRequire(file)(file) as typeof TreeSitter;
    await treeSitter.Parser.init();
    return treeSitter;
  });
  return once(async (grammar: string) => {
    try {
      const { Language, Parser } = await runtime();
      return new Parser().setLanguage(await Language.load(join(directory, `${grammar}.wasm`)));
    } catch (error) {
      // V8 reserves 10 GB of address space for WebAssembly, which `ulimit -v` may refuse.
      if (error instanceof RangeError) return null;
      throw error;
    }
  });
}
