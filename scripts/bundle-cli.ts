import { writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

/** Uses esbuild because ncc keeps unused code, which slows every start. Gives the bundled files. */
export async function bundleCli(folder: string): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: { index: 'src/cli.ts', 'model-client': 'src/integrations/model-client.ts' },
    // The model's SDK is loaded only when a model is used.
    external: ['./model-client.js'],
    outdir: folder,
    bundle: true,
    minify: true,
    metafile: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    legalComments: 'none',
    define: { 'import.meta.dirname': '__dirname' },
  });
  await writeFile(`${folder}/package.json`, '{ "type": "commonjs" }\n');
  return Object.keys(metafile.inputs);
}
