import { writeFile } from 'node:fs/promises';
import { build, type BuildOptions, type Plugin } from 'esbuild';

/** Packages that many runs never call. Each becomes a file that is loaded at the first call. */
const DEFERRED: Record<string, string> = {
  // Node is given a CommonJS build of yaml, which takes twice as long to load.
  yaml: 'node_modules/yaml/browser/dist/index.js',
  'smol-toml': 'node_modules/smol-toml/dist/index.js',
  entities: 'node_modules/entities/dist/decode.js',
};

const deferred: Plugin = {
  name: 'deferred',
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(DEFERRED).join('|')})$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'deferred' }));
    bundler.onResolve({ filter: /./, namespace: 'deferred' }, () => ({ external: true }));
    bundler.onLoad({ filter, namespace: 'deferred' }, async ({ path }) => {
      const names = Object.keys(await import(`../${DEFERRED[path]}`));
      const getters = names.map((name) => `get ${name}() { return load().${name}; }`);
      return {
        contents: `let loaded;
          const load = () => (loaded ??= require('./${path}.js'));
          module.exports = { ${getters.join(', ')} };`,
      };
    });
  },
};

/** One character past ASCII would double the source in memory, and slow its parsing. */
function inAscii(code: string): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return code.replace(/[\u0080-\uFFFF]/g, escape);
}

/** Loading is a quarter of a check, and ncc drops no unused code. Gives the bundled files. */
export async function bundleCli(folder: string): Promise<string[]> {
  const options = {
    ...{ bundle: true, minify: true, metafile: true, write: false, outdir: folder },
    // Node starts a CommonJS file sooner than a module.
    ...{ format: 'cjs', platform: 'node', target: 'node20', legalComments: 'none' },
    define: { 'import.meta.dirname': '__dirname' },
    external: ['./model-client.js'],
  } as const satisfies BuildOptions;
  const results = await Promise.all([
    build({ ...options, entryPoints: { index: 'src/cli.ts' }, plugins: [deferred] }),
    build({
      ...options,
      entryPoints: { 'model-client': 'src/integrations/model-client.ts', ...DEFERRED },
    }),
  ]);
  for (const { path, text } of results.flatMap(({ outputFiles }) => outputFiles)) {
    await writeFile(path, inAscii(text), { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  await writeFile(`${folder}/package.json`, '{ "type": "commonjs" }\n');
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
