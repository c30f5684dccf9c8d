import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Where the bundles record what they were built from. */
export const DIGEST_FILE = 'dist/inputs.sha256';

/** A digest of the files that decide what is in `dist/`. */
export function digestOfInputs(root = '.'): string {
  const sources = ['src', 'scripts'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => `${folder}/${file}`),
  );
  const hash = createHash('sha256');
  for (const file of [...sources.sort(), 'package.json', 'package-lock.json', 'tsconfig.json']) {
    hash.update(`${file}\0${readFileSync(join(root, file), 'utf8')}\0`);
  }
  return hash.digest('hex');
}
