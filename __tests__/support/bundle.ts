import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DIGEST_FILE, digestOfInputs } from '../../scripts/bundle-inputs.js';
import { lazy } from '../../src/core/once.js';

/** `BUNDLE_DIR` points the tests at other bundles, such as a release's, which need not be current. */
export const BUNDLES = resolve(process.env.BUNDLE_DIR ?? 'dist');

export function requireCurrentBundles(root = '.') {
  const file = join(root, DIGEST_FILE);
  if (existsSync(file) && readFileSync(file, 'utf8').trim() === digestOfInputs(root)) return;
  throw new Error('dist/ was not built from the present sources. Run `npm run bundle`.');
}

const requireOnce = lazy(requireCurrentBundles);

export function bundlePath(entry: 'action' | 'cli') {
  if (!process.env.BUNDLE_DIR) requireOnce();
  return join(BUNDLES, entry, 'index.js');
}
