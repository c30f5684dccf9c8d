import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError, InfraError, messageOf } from '../../core/errors.js';
import { terminalText } from '../../core/escape.js';
import type { WorkflowAgent } from '../../core/ports/model.js';
import { loadSettings } from '../../engine/settings.js';
import { writeAtomically } from '../../integrations/write-file.js';
import { createSpecReader } from '../../spec/reader.js';
import type { Workspace } from '../workspace.js';
import { openProject } from './project.js';
import { findSchemaFiles } from './schema-files.js';
import { settingsFile } from './settings-file.js';
import { findSpecs } from './spec-globs.js';
import { type PlacedFile, summary } from './summary.js';
import { findBuild } from './toolchains/index.js';
import { forkWorkflow, mainWorkflow } from './workflows.js';

/** The Action has no published address yet. */
const PLACEHOLDER = 'OWNER/pre-gauntlet@v1';
const REFERENCE = /^[\w.-]+(\/[\w.-]+)+@[\w./-]+$/;

const WORKFLOW = '.github/workflows/pre-gauntlet.yml';
const FORK_SIGNAL = '.github/workflows/pre-gauntlet-fork.yml';
const SETTINGS = '.github/pre-gauntlet.yml';

/** Writes a file, unless `present` already does its job. */
function place(root: string, path: string, text: string, present?: string): PlacedFile {
  const names = [path, path.replace(/yml$/, 'yaml')];
  const kept =
    names.find((name) => lstatSync(join(root, name), { throwIfNoEntry: false })) ?? present;
  if (kept) return { path: kept, written: false };
  try {
    writeAtomically(join(root, path), text);
  } catch (error) {
    throw new InfraError(
      `Cannot write ${path}: ${messageOf(error)}. Repair that, and run this again.`,
    );
  }
  return { path, written: true };
}

export interface InitOptions {
  uses?: string;
  queue: boolean;
  review?: WorkflowAgent;
}

/** Writes the workflows and the settings that are not there yet, and says what is left to do. */
export async function runInit(workspace: Workspace, options: InitOptions): Promise<number> {
  const { uses = PLACEHOLDER, queue, review } = options;
  if (!REFERENCE.test(uses)) {
    throw new ConfigError(
      `--uses ${uses} is no reference to an Action. Write it as OWNER/REPO@REF.`,
    );
  }
  const { root } = workspace;
  const project = await openProject(workspace);
  const branch = project.defaultBranch;
  const stored = await loadSettings(async (path) => (await project.read(path)) || undefined);
  const specs = await findSpecs(project, createSpecReader(stored));
  const build = await findBuild(project);
  const schemaFiles = findSchemaFiles(project.paths);

  const text = mainWorkflow({ uses, queue, review, branch, steps: [], ...build });
  const workflow = place(root, WORKFLOW, text);
  const signal = place(root, FORK_SIGNAL, forkWorkflow({ queue }));
  // A new settings file would hide those in pyproject.toml.
  const hasTable = (await project.read('pyproject.toml')).includes('tool.adversarial-spec');
  const present = hasTable ? 'pyproject.toml' : undefined;
  const settings = place(root, SETTINGS, settingsFile(build, schemaFiles, specs), present);

  const result = {
    files: [workflow, signal, settings],
    branch,
    specs,
    found: settings.written ? { build, schemaFiles } : null,
    review: review ? { agent: review, workflow } : null,
    placeholder: workflow.written && uses === PLACEHOLDER ? PLACEHOLDER : null,
  };
  process.stdout.write(terminalText(summary(result)));
  return 0;
}
