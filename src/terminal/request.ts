import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { ReadText } from '../config/load.js';
import type { DocType, Settings } from '../config/settings.js';
import { ConfigError } from '../core/errors.js';
import { isCredentials } from '../core/file-kinds.js';
import { MAX_FILE_BYTES } from '../core/limits.js';
import type { Repository, Tree } from '../core/ports/repository.js';
import { createRedactor, secretsIn } from '../core/redaction.js';
import type { InspectionRequest } from '../engine/inspection.js';
import { loadSettings } from '../engine/settings.js';
import { collectPosition } from '../facts/git/collect.js';
import type { DraftSpec } from '../facts/request.js';
import { openRepository } from '../integrations/git/repository.js';
import { openWorkingTree } from '../integrations/git/working-tree.js';
import { loadGrammars } from '../integrations/grammars.js';
import { connectModel, modelKeyOf } from '../integrations/model.js';
import { childEnvironment, createRunner } from '../integrations/process.js';
import { readFileContent } from '../integrations/read-file.js';
import { settingsIn, settingsText } from '../repo/settings-files.js';
import { overlay, type Snapshot, snapshotAt } from '../repo/snapshot.js';
import { createSpecReader } from '../spec/reader.js';
import { findNamed } from './named-specs.js';
import { withProgress } from './progress.js';
import { findBase, findCheckedOut, findRevision } from './revisions.js';
import { fromRoot, nameIn, type Workspace } from './workspace.js';

export interface RequestOptions {
  spec?: string[];
  drafts?: DraftSpec[];
  /** False for `--no-build`. */
  build?: boolean;
  docType?: DocType;
  config?: string;
  base?: string;
  head?: string;
  since?: string;
  grammarsDirectory: string;
}

/** Reads settings from disk. Only `--config` may lie, or lead, outside the repository. */
function onDisk(workspace: Workspace, config?: string): ReadText {
  return async (path) => {
    const file = await realpath(path === config ? path : resolve(workspace.root, path)).catch(
      () => null,
    );
    if (file === null) return undefined;
    const isAllowed =
      !isCredentials(file) && (path === config || (await fromRoot(workspace, file)) !== null);
    return settingsText(
      path,
      isAllowed ? await readFileContent(file, MAX_FILE_BYTES) : { kind: 'withheld' },
    );
  };
}

export function settingsOnDisk(workspace: Workspace, config?: string): Promise<Settings> {
  return loadSettings(onDisk(workspace, config), config);
}

/** With `--head`, the settings are base's. A `--config` that base lacks is a file on disk. */
async function settingsAt(
  workspace: Workspace,
  base: Snapshot,
  config?: string,
): Promise<Settings> {
  if (config === undefined) return loadSettings(settingsIn(base));
  const path = await fromRoot(workspace, config);
  return path !== null && base.entries.has(path)
    ? loadSettings(settingsIn(base), path)
    : settingsOnDisk(workspace, config);
}

type CheckTarget = Pick<InspectionRequest, 'settings' | 'base' | 'head' | 'workingTree' | 'runner'>;

async function inWorkingTree(
  workspace: Workspace,
  repository: Repository,
  options: RequestOptions,
): Promise<CheckTarget> {
  const { git, root, isBare } = workspace;
  if (isBare) {
    throw new ConfigError(
      'This folder is not in a working tree of the repository. Run the command in one, set GIT_WORK_TREE, or give --base and --head.',
    );
  }
  const { config } = options;
  const workingTree = openWorkingTree(git, root);
  // Finding the edits takes longest, so it starts first. Whoever needs them gets the error.
  workingTree.uncommitted().catch(() => undefined);
  const head = await findCheckedOut(git, repository);
  // A file that a sparse checkout leaves out is still there, unless the user deleted it.
  const leftOut: ReadText = async (path) =>
    workspace.isSparse && !(await workingTree.uncommitted()).tracked.includes(path)
      ? settingsIn(await snapshotAt(repository, head.commit))(path)
      : undefined;
  const settings = await loadSettings(
    async (path) =>
      (await onDisk(workspace, config)(path)) ??
      leftOut(path === config ? await nameIn(workspace, path) : path),
    config,
  );
  const env = childEnvironment(process.env, { modelKey: modelKeyOf(settings.model, process.env) });
  const base = await findBase(git, repository, head, options.base ?? settings.base_branch);
  return { settings, head, base, workingTree, runner: createRunner({ root, env }) };
}

async function inObjects(
  workspace: Workspace,
  repository: Repository,
  options: RequestOptions & { head: string },
): Promise<CheckTarget> {
  const head = await findRevision(repository, '--head', options.head);
  const usual = await findBase(workspace.git, repository, head, options.base);
  if (options.base !== undefined) {
    // No setting can change base now, so git may work on this while it lists base's files.
    // The check gets the same answers, or the error.
    collectPosition({ repository, base: usual, head }).catch(() => undefined);
  }
  const files = await snapshotAt(repository, usual.commit);
  const settings = await settingsAt(workspace, files, options.config);
  const named = options.base === undefined ? settings.base_branch : undefined;
  const base = named ? await findBase(workspace.git, repository, head, named) : usual;
  return { settings, head, base };
}

/** Base's files are listed for the check anyway, so a diff spares listing the head's. */
async function filesAtHead({
  repository,
  base,
  head,
}: Pick<InspectionRequest, 'repository' | 'base' | 'head'>): Promise<Tree> {
  const changes = await repository.diff(base.commit, head.commit, 'without-renames');
  return overlay({ repository }, await snapshotAt(repository, base.commit), changes).entries;
}

async function namedIn(
  workspace: Workspace,
  target: CheckTarget & { repository: Repository },
  { spec = [], drafts = [] }: RequestOptions,
): Promise<Pick<InspectionRequest, 'specs' | 'drafts'>> {
  const { settings, workingTree } = target;
  const reader = createSpecReader(settings);
  const tree = workingTree || spec.length === 0 ? undefined : await filesAtHead(target);
  const named = await findNamed({ workspace, tree, isSpec: (path) => reader.isSpec(path) }, spec);
  const all = [...named.drafts, ...drafts];
  return { specs: named.specs, drafts: all.length > 0 ? all : undefined };
}

/** For a check that must be quick and change nothing: no command runs, and no model is asked. */
export function withoutCommands(request: InspectionRequest): InspectionRequest {
  const settings = { ...request.settings, model: undefined };
  return { ...request, settings, runner: undefined, model: undefined };
}

/** Reads everything afresh, so that a second call sees what the user has changed meanwhile. */
export async function prepareRequest(
  workspace: Workspace,
  options: RequestOptions,
  repository = openRepository(workspace.git),
): Promise<InspectionRequest> {
  const { head, since, docType, config } = options;
  const target = await (head === undefined
    ? inWorkingTree(workspace, repository, options)
    : inObjects(workspace, repository, { ...options, head }));
  const { model, redaction_patterns } = target.settings;
  const redact = createRedactor({ secrets: secretsIn(process.env), patterns: redaction_patterns });
  const runner = options.build === false ? undefined : target.runner;
  return {
    ...target,
    ...(await namedIn(workspace, { ...target, repository }, options)),
    runner: runner && withProgress(runner, redact),
    repository,
    docType,
    configPath: config && (await nameIn(workspace, config)),
    since:
      since === undefined ? undefined : (await findRevision(repository, '--since', since)).commit,
    mayReproduce: true,
    model: model && connectModel(model, process.env),
    grammars: loadGrammars(options.grammarsDirectory),
    redact,
    now: new Date(),
  };
}
