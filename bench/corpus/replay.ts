import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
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

export function cloneOf({ repo }: Row, clones: string): string {
  const folder = join(clones, repo.replace('/', '+'));
  if (!existsSync(folder)) throw new Error(`Clone ${repo} into ${folder}, with --mirror.`);
  return folder;
}

function argumentsOf({ base, head, spec }: Row): string[] {
  return ['--base', base, '--head', head, ...(spec ? ['--spec', spec, '--doc-type', 'tech'] : [])];
}

/** Runs the build's CLI on a row, and gives what it printed. */
export function runOn(
  row: Row,
  { clones, build, config }: Replay,
  args: string[],
): Promise<string> {
  const settings = config ? ['--config', resolve(config)] : [];
  const command = [resolve(build, 'cli/index.js'), ...args, ...argumentsOf(row), ...settings];
  const options = { cwd: cloneOf(row, clones), maxBuffer: 1e9 };
  // The exit code is the verdict, which the report holds too.
  return new Promise((done) => execFile(process.execPath, command, options, (_, out) => done(out)));
}

export function readReport(file: string, row: Row): Replayed {
  return { ...reportSchema.parse(JSON.parse(readFileSync(file, 'utf8'))), row };
}

/** Checks each row. Reports are kept, so that a build is replayed only once. */
export async function replay(rows: Row[], options: Replay): Promise<Replayed[]> {
  const { build, config } = options;
  const chunks = readdirSync(join(build, 'cli')).map((name) => join(build, 'cli', name));
  const inputs = [...chunks, ...(config ? [config] : [])].map((file) => readFileSync(file));
  const folder = join(tmpdir(), 'pre-gauntlet-corpus', sha256(Buffer.concat(inputs)).slice(0, 16));
  mkdirSync(folder, { recursive: true });

  async function reportOf(row: Row): Promise<Replayed> {
    const file = join(folder, `${sha256([row.repo, ...argumentsOf(row)].join(' '))}.json`);
    if (!existsSync(file)) {
      const partial = `${file}.${randomUUID()}`;
      await runOn(row, options, ['--report-path', partial]);
      renameSync(partial, file);
    }
    return readReport(file, row);
  }

  const results: Replayed[] = [];
  const queue = rows.entries();
  async function work(): Promise<void> {
    for (const [index, row] of queue) results[index] = await reportOf(row);
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return results;
}
