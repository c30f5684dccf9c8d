import { existsSync, lstatSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InfraError, messageOf } from '../core/errors.js';
import { isLink, writeAtomically } from './write-file.js';

const DEFAULT_FOLDER = '.adversarial-spec';
export const DEFAULT_REPORT_PATH = `${DEFAULT_FOLDER}/pre_gauntlet_report.json`;

/** A repository could commit the default folder as a link, and so redirect our writes. */
function refuseLink(folder: string): void {
  const isDefault = basename(folder) === DEFAULT_FOLDER;
  if (isDefault && isLink(folder)) {
    throw new InfraError(`${folder} is a symbolic link. Remove it, or choose another report path.`);
  }
}

/** For the report and the files beside it. A link in their place is replaced, for the same reason. */
export function writeOutput(path: string, text: string): void {
  refuseLink(dirname(path));
  try {
    if (isLink(path)) rmSync(path);
    writeAtomically(path, text);
  } catch (error) {
    throw new InfraError(`Cannot write ${path}: ${messageOf(error)}. Choose another path.`);
  }
}

/** Removes the last report, so that an interrupted run cannot be mistaken for it. */
export function discardReport(reportPath: string): void {
  refuseLink(dirname(reportPath));
  if (existsSync(reportPath) && lstatSync(reportPath).isFile()) rmSync(reportPath);
}

/** Writes the report and, beside it, the model context, whose path it gives. */
export function writeReport(reportPath: string, report: object, context: string): string {
  const folder = dirname(reportPath);
  const contextPath = join(folder, 'pre_gauntlet_context.md');
  if (basename(folder) === DEFAULT_FOLDER) writeOutput(join(folder, '.gitignore'), '*\n');
  writeOutput(contextPath, context);
  writeOutput(reportPath, `${JSON.stringify(report, null, 2)}\n`);
  return contextPath;
}
