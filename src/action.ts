import { join } from 'node:path';
import { leaveWasmUnoptimised } from './integrations/wasm.js';

// write-file-atomic reads this name of CommonJS, which ncc leaves undefined in a module.
Object.assign(globalThis, { __filename: process.argv[1] });

// Before the HTTP client loads, since its parser is WebAssembly too.
leaveWasmUnoptimised();
const { runAction } = await import('./bot/main.js');
await runAction(join(import.meta.dirname, '../grammars'));
