import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InfraError, messageOf } from '../domain/errors.js';
import type { Report } from '../domain/report.js';

const DEFAULT_FOLDER = '.adversarial-spec';
export const DEFAULT_REPORT_PATH = `${DEFAULT_FOLDER}/pre_gauntlet_report.json`;

export async function writeAtomically(path: string, text: string): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, text);
    await rename(draft, path).finally(() => rm(draft, { force: true }));
  } catch (error) {
    throw new InfraError(`Cannot write ${path}: ${messageOf(error)}. Choose another path.`);
  }
}

/** Writes the report and, beside it, the model context. */
export async function writeReport(
  reportPath: string,
  report: Report,
  context: string,
): Promise<{ reportPath: string; contextPath: string }> {
  const folder = dirname(reportPath);
  const contextPath = join(folder, 'pre_gauntlet_context.md');
  if (basename(folder) === DEFAULT_FOLDER) await writeAtomically(join(folder, '.gitignore'), '*\n');
  await writeAtomically(contextPath, context);
  await writeAtomically(reportPath, `${JSON.stringify(report, null, 2)}\n`);
  return { reportPath, contextPath };
}
