// Builds dist/: the Action, the CLI, the tree-sitter files that cannot be bundled, and the plugin.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { bundleAction } from './bundle-action.js';
import { bundleCli } from './bundle-cli.js';
import { DIGEST_FILE, digestOfInputs } from './bundle-inputs.js';
import { copyGrammars } from './grammars.js';
import { licencesOf } from './licences.js';
import { writePlugin } from './plugin.js';

async function withLicences(folder: string, bundle: typeof bundleCli): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(`${folder}/licenses.txt`, licencesOf(await bundle(folder)));
}

const digest = digestOfInputs();
await rm('dist', { recursive: true, force: true });
await Promise.all([
  withLicences('dist/action', bundleAction),
  withLicences('dist/cli', bundleCli),
  copyGrammars('dist/grammars'),
  writePlugin('dist'),
]);
await writeFile(DIGEST_FILE, `${digest}\n`);
