import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { sha256 } from '../core/digest.js';
import type { FileContent } from '../core/ports/repository.js';

export function decode(bytes: Uint8Array): FileContent {
  const text = legacyHookDecode(bytes);
  return text.includes('\0') ? { kind: 'binary' } : { kind: 'text', text, sha256: sha256(bytes) };
}
