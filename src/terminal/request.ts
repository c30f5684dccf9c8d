import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { settingsIn, settingsText } from '../rules/scope/branch-settings.js';
import { collectPosition } from '../collectors/position.js';
import { snapshotAt } from '../repo/snapshot.js';
import { ConfigError } from '../core/errors.js';
import { isCredentials } from '../core/file-kinds.js';
import type { InspectionRequest } from '../engine/inspection.js';
import { MAX_FILE_BYTES } from '../core/limits.js';
import { createRedactor, secretsIn } from '../core/redaction.js';
import type { Repository } from '../core/ports/repository.js';
import type { DocType, Settings } from '../config/settings.js';
import { openRepository } from '../integrations/git/repository.js';
import { openWorkingTree } from '../integrations/git/working-tree.js';
import { loadGrammars } from '../integrations/grammars.js';
import { connectModel, modelKeyOf } from '../integrations/model.js';
import { childEnvironment, createRunner } from '../integrations/process.js';
import { readFileContent } from '../integrations/read-file.js';
import { loadSettings } from '../engine/settings.js';
import { withProgress } from './progress.js';
import { findBase, findCheckedOut, findRevision } from './revisions.js';
import { fromRoot, specPath, type Workspace } from './workspace.js';

export interface RequestOptions {
  spec?: string[];
  docType?: DocType;
  config?: string;
  base?: string;
  head?: string;
  since?: string;
  grammarsDirectory: string;
}

/** The settings of the working tree. Only `--config` may lie, or lead, outside the repository. */
function settingsOnDisk(workspace: Workspace, config?: string): Promise<Settings> {
  return loadSettings(async (path) => {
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
  }, config);
}

/** With `--head`, the settings are base's. A `--config` that base lacks is a file on disk. */
async function settingsAt(
  workspace: Workspace,
  repository: Repository,
  commit: string,
  config: { typed: string; path: string | null } | undefined,
): Promise<Settings> {
  const base = await snapshotAt(repository, commit);
  if (config && !base.entries.has(config.path ?? ''))
    return settingsOnDisk(workspace, config.typed);
  return loadSettings(settingsIn(base), config?.path ?? undefined);
}

type Place = Pick<
  InspectionRequest,
  'settings' | 'base' | 'head' | 'workingTree' | 'runner' | 'configPath'
>;

async function inWorkingTree(
  workspace: Workspace,
  repository: Repository,
  options: RequestOptions,
): Promise<Place> {
  const { git, root, isBare } = workspace;
  if (isBare) throw new ConfigError('This repository has no working tree. Give --base and --head.');
  const settings = await settingsOnDisk(workspace, options.config);
  const head = await findCheckedOut(git, repository);
  const env = childEnvironment(process.env, { modelKey: modelKeyOf(settings.model, process.env) });
  return {
    settings,
    head,
    base: await findBase(git, repository, options.base ?? settings.base_branch),
    workingTree: openWorkingTree(git, root),
    runner: createRunner({ root, env }),
    configPath: options.config && ((await fromRoot(workspace, options.config)) ?? options.config),
  };
}

async function inObjects(
  workspace: Workspace,
  repository: Repository,
  options: RequestOptions & { head: string },
): Promise<Place> {
  const [head, usual] = await Promise.all([
    findRevision(repository, '--head', options.head),
    findBase(workspace.git, repository, options.base),
  ]);
  const config =
    options.config === undefined
      ? undefined
      : { typed: options.config, path: await fromRoot(workspace, options.config) };
  const [settings] = await Promise.all([
    settingsAt(workspace, repository, usual.commit, config),
    // Git can work on it while it lists the files. A failure shows when it is asked for again.
    collectPosition({ repository, base: usual, head }).catch(() => undefined),
  ]);
  const named = options.base === undefined ? settings.base_branch : undefined;
  const base = named ? await findBase(workspace.git, repository, named) : usual;
  return { settings, head, base, configPath: config && (config.path ?? config.typed) };
}

/** Reads everything afresh, so that a second call sees what the user has changed meanwhile. */
export async function prepareRequest(
  workspace: Workspace,
  options: RequestOptions,
): Promise<InspectionRequest> {
  const repository = openRepository(workspace.git);
  const { head, since, docType } = options;
  const place = await (head === undefined
    ? inWorkingTree(workspace, repository, options)
    : inObjects(workspace, repository, { ...options, head }));
  const { model, redaction_patterns } = place.settings;
  const redact = createRedactor({ secrets: secretsIn(process.env), patterns: redaction_patterns });
  return {
    ...place,
    runner: place.runner && withProgress(place.runner, redact),
    repository,
    docType,
    specs: await Promise.all((options.spec ?? []).map((typed) => specPath(workspace, typed))),
    since:
      since === undefined ? undefined : (await findRevision(repository, '--since', since)).commit,
    mayReproduce: true,
    model: model && connectModel(model, process.env),
    grammars: loadGrammars(options.grammarsDirectory),
    redact,
    now: new Date(),
  };
}
