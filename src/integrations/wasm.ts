import { setFlagsFromString } from 'node:v8';

/**
 * Keeps V8 from optimising the WebAssembly that is loaded afterwards, which no run is long enough
 * to repay. A grammar's lexer would take seconds and up to 500 MB, and delay the exit.
 */
export function leaveWasmUnoptimised(): void {
  setFlagsFromString('--no-wasm-tier-up');
  setFlagsFromString('--no-wasm-dynamic-tiering');
}
