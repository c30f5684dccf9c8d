import { join, resolve } from 'node:path';

/** `BUNDLE_DIR` points the tests at bundles other than the committed ones. */
export const BUNDLES = resolve(process.env.BUNDLE_DIR ?? 'dist');

export function bundlePath(entry: 'action' | 'cli') {
  return join(BUNDLES, entry, 'index.js');
}
