import { expect, test } from '@jest/globals';
import { DIGEST_FILE, digestOfInputs } from '../../scripts/bundle-inputs.js';
import { requireCurrentBundles } from './bundle.js';
import { Repo, temporaryFolder } from './repo.js';

const INPUTS = ['src/a/b.ts', 'scripts/c.ts', 'package.json', 'package-lock.json', 'tsconfig.json'];

test.each([...INPUTS, 'src/new.ts'])('a change to %s makes the bundles stale', (path) => {
  const project = new Repo(temporaryFolder());
  project.write(Object.fromEntries(INPUTS.map((input) => [input, ''])));
  const check = () => requireCurrentBundles(project.dir);
  expect(check).toThrow('npm run bundle');
  project.write({ [DIGEST_FILE]: digestOfInputs(project.dir) });
  expect(check).not.toThrow();
  project.write({ [path]: 'changed' });
  expect(check).toThrow('npm run bundle');
});
