import { join } from 'node:path';
import { leaveWasmUnoptimised } from './integrations/wasm.js';

// Before the HTTP client loads, since its parser is WebAssembly too.
leaveWasmUnoptimised();
const { runAction } = await import('./bot/main.js');
await runAction(join(import.meta.dirname, '../grammars'));
