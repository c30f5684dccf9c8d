import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

/** What a run loads only when it needs it. Code that two chunks import is in both. */
const CHUNKS = {
  'agent-client': 'src/integrations/agents/conversation.ts',
  commands: 'src/terminal/commands.ts',
  english: 'src/core/english.ts',
  hook: 'src/terminal/hook/hook.ts',
  'hook-hold': 'src/terminal/hook/hold.ts',
  'hook-possible-specs': 'src/terminal/hook/possible-specs.ts',
  'hook-shell-edits': 'src/terminal/hook/shell-edits.ts',
  'mcp-server': 'src/terminal/mcp/server.ts',
  'model-client': 'src/integrations/model-client.ts',
};

/** Turns the `import()` of a chunk into a `require`, which spares starting Node's other loader. */
const requireChunks: Plugin = {
  name: 'chunks',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir, namespace }) => {
      if (namespace === 'chunk') return { external: true };
      const source = resolve(resolveDir, path).replace(/js$/, 'ts');
      const [name] = Object.entries(CHUNKS).find(([, entry]) => resolve(entry) === source) ?? [];
      return kind === 'dynamic-import' && name ? { path: name, namespace: 'chunk' } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: 'chunk' }, ({ path }) => ({
      contents: `module.exports = require('./${path}.js');`,
    }));
  },
};

/** Libraries that most checks never call, by the name of the file that each gets. */
const LIBRARIES = {
  entities: 'entities',
  jsonc: 'jsonc-parser/lib/esm/main.js',
  toml: 'smol-toml',
};
/** The same among Node's own modules. */
const BUILT_IN = ['node:fs/promises', 'node:readline'];

async function exportsOf(specifier: string): Promise<string[]> {
  if (BUILT_IN.includes(specifier)) return Object.keys((await import(specifier)) as object);
  const { metafile } = await build({
    entryPoints: [specifier],
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  return Object.values(metafile.outputs).flatMap(({ exports }) => exports);
}

/** Puts getters in the place of a library, so that it loads at its first use. */
function deferred(specifier: string, file = specifier): Plugin {
  return {
    name: specifier,
    setup(bundler) {
      bundler.onResolve({ filter: /./, namespace: specifier }, () => ({ external: true }));
      bundler.onResolve({ filter: new RegExp(`^${specifier}$`), namespace: 'file' }, ({ kind }) =>
        kind === 'import-statement' ? { path: specifier, namespace: specifier } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: specifier }, async () => ({
        contents: `let loaded;
          for (const key of ${JSON.stringify(await exportsOf(specifier))})
            Object.defineProperty(exports, key, { enumerable: true, get: () => (loaded ??= require('${file}'))[key] });`,
      }));
    },
  };
}

/** esbuild leaves regular expressions as they are, and one other character slows the reading of a whole file. */
function inAscii(code: string): string {
  return code.replace(/[^\0-~]/g, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Uses esbuild because ncc keeps unused code, which slows every start. Gives the bundled files. */
export async function bundleCli(folder: string): Promise<string[]> {
  const { metafile, outputFiles } = await build({
    entryPoints: {
      index: 'src/cli.ts',
      'hook-worker': 'src/terminal/hook/worker.ts',
      ...CHUNKS,
      ...LIBRARIES,
    },
    plugins: [
      ...Object.entries(LIBRARIES).map(([name, it]) => deferred(it, `./${name}.js`)),
      ...BUILT_IN.map((it) => deferred(it)),
      requireChunks,
    ],
    outdir: folder,
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    // Node is given a CommonJS build of yaml, whose unused parts cannot be left out.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
    legalComments: 'none',
    define: { 'import.meta.dirname': '__dirname' },
  });
  for (const { path, text } of outputFiles)
    await writeFile(path, inAscii(text), { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  await writeFile(`${folder}/package.json`, '{ "type": "commonjs" }\n');
  return Object.keys(metafile.inputs);
}
