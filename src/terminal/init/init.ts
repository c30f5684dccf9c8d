import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ConfigError } from '../../core/errors.js';
import { loadSettings } from '../../engine/settings.js';
import { terminalText } from '../../report/escape.js';
import { createSpecReader } from '../../spec/reader.js';
import type { Workspace } from '../workspace.js';
import { openProject, type ProjectFiles } from './project.js';
import { findSchemaFiles } from './schema-files.js';
import { settingsFile } from './settings-file.js';
import { type InitResult, summary } from './summary.js';
import { findBuild } from './toolchains/index.js';
import { FORK_WORKFLOW, mainWorkflow } from './workflows.js';

/** The Action has no published address yet. */
const PLACEHOLDER = 'OWNER/pre-gauntlet@v1';
const REFERENCE = /^[\w.-]+(\/[\w.-]+)+@[\w./-]+$/;

const WORKFLOW = '.github/workflows/pre-gauntlet.yml';
const FORK_SIGNAL = '.github/workflows/pre-gauntlet-fork.yml';
const SETTINGS = '.github/pre-gauntlet.yml';

type Placed = InitResult['files'][number];

function eitherEnding(project: ProjectFiles, path: string): string | undefined {
  return [path, path.replace(/yml$/, 'yaml')].find((name) => project.exists(name));
}

/** A new settings file would hide the ones that are there. */
async function presentSettings(project: ProjectFiles): Promise<string | undefined> {
  const hasTable = (await project.read('pyproject.toml')).includes('tool.adversarial-spec');
  return eitherEnding(project, SETTINGS) ?? (hasTable ? 'pyproject.toml' : undefined);
}

async function place(root: string, path: string, text: string, present?: string): Promise<Placed> {
  if (present) return { path: present, written: false };
  await mkdir(dirname(join(root, path)), { recursive: true });
  await writeFile(join(root, path), text, { flag: 'wx' });
  return { path, written: true };
}

async function findSpecs(project: ProjectFiles): Promise<string[]> {
  const settings = await loadSettings(async (path) => (await project.read(path)) || undefined);
  const reader = createSpecReader(settings);
  return project.paths.filter((path) => reader.isSpec(path) && !reader.isArchived(path));
}

export interface InitOptions {
  uses?: string;
  queue: boolean;
}

/** Writes the workflows and the settings that are not there yet, and says what is left to do. */
export async function runInit(workspace: Workspace, options: InitOptions): Promise<number> {
  const { uses = PLACEHOLDER, queue } = options;
  if (!REFERENCE.test(uses)) {
    throw new ConfigError(
      `--uses ${uses} is no reference to an Action. Write it as OWNER/REPO@REF.`,
    );
  }
  const { root } = workspace;
  const project = await openProject(workspace);
  const branch = project.defaultBranch;
  const specs = await findSpecs(project);
  const build = await findBuild(project);
  const schemaFiles = findSchemaFiles(project.paths);

  const text = mainWorkflow({ uses, queue, branch, steps: build?.steps ?? [] });
  const workflow = await place(root, WORKFLOW, text, eitherEnding(project, WORKFLOW));
  const signal = await place(root, FORK_SIGNAL, FORK_WORKFLOW, eitherEnding(project, FORK_SIGNAL));
  const present = await presentSettings(project);
  const settings = await place(root, SETTINGS, settingsFile(build, schemaFiles), present);

  const result = {
    files: [workflow, signal, settings],
    branch,
    specs,
    found: settings.written ? { build, schemaFiles } : null,
    placeholder: workflow.written && uses === PLACEHOLDER ? PLACEHOLDER : null,
  };
  process.stdout.write(terminalText(summary(result)));
  return 0;
}
