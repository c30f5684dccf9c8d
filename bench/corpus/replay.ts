import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { reportedConcernSchema } from '../../src/core/concern.js';
import { sha256 } from '../../src/core/digest.js';
import type { Row } from './rows.js';

// Only the fields that every release has, so that any two builds can be compared.
const reportSchema = z.object({
  error: z.nullable(z.string()),
  concerns: z.array(reportedConcernSchema),
  specs: z.array(
    z.object({
      path: z.string(),
      related: z._default(z.array(z.object({ path: z.string() })), []),
    }),
  ),
});
export type Replayed = z.infer<typeof reportSchema> & { row: Row };

export interface Replay {
  /** A folder of clones, each named OWNER+NAME. */
  clones: string;
  /** A `dist/` folder. */
  build: string;
  /** A settings file to use in every repository. */
  config?: string;
}

/** Runs the build's CLI on each row. Reports are kept, so that a build is replayed only once. */
export async function replay(rows: Row[], { clones, build, config }: Replay): Promise<Replayed[]> {
  const cli = resolve(build, 'cli/index.js');
  const chunks = readdirSync(dirname(cli)).map((name) => join(dirname(cli), name));
  const inputs = [...chunks, ...(config ? [config] : [])].map((file) => readFileSync(file));
  const folder = join(tmpdir(), 'pre-gauntlet-corpus', sha256(Buffer.concat(inputs)).slice(0, 16));
  mkdirSync(folder, { recursive: true });

  async function reportOf(row: Row): Promise<Replayed> {
    const args = [
      ...['--base', row.base, '--head', row.head],
      ...(row.spec ? ['--spec', row.spec, '--doc-type', 'tech'] : []),
    ];
    const file = join(folder, `${sha256([row.repo, ...args].join(' '))}.json`);
    if (!existsSync(file)) {
      const cwd = join(clones, row.repo.replace('/', '+'));
      if (!existsSync(cwd)) throw new Error(`Clone ${row.repo} into ${cwd}, with --mirror.`);
      const partial = `${file}.${randomUUID()}`;
      if (config) args.push('--config', resolve(config));
      const command = [cli, ...args, '--report-path', partial];
      // The exit code is the verdict, which the report holds too.
      await new Promise((done) =>
        execFile(process.execPath, command, { cwd, maxBuffer: 1e9 }, done),
      );
      renameSync(partial, file);
    }
    return { ...reportSchema.parse(JSON.parse(readFileSync(file, 'utf8'))), row };
  }

  const results: Replayed[] = [];
  const queue = rows.entries();
  async function work(): Promise<void> {
    for (const [index, row] of queue) results[index] = await reportOf(row);
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}
