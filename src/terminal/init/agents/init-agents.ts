import { existsSync, lstatSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { messageOf } from '../../../core/errors.js';
import { oneLine } from '../../../core/escape.js';
import { lineageOf } from '../../../core/paths.js';
import { writeAtomically } from '../../../integrations/write-file.js';
import { EXIT_CODES } from '../../exit-codes.js';
import { listFiles, type Workspace } from '../../workspace.js';
import { requireWorkingTree } from '../project.js';
import { leftToDo } from '../summary.js';
import {
  AGENT_NAMES,
  type AgentName,
  AGENTS,
  IN_NODE_MODULES,
  type Launcher,
  ON_THE_PATH,
} from './agents.js';
import type { AgentFile } from './files.js';

const MARK = '\uFEFF';

/** A repository could commit a link, and so have us write to the user's own settings. */
async function refuseLinkOut(root: string, path: string): Promise<void> {
  const deepest = lineageOf(path).findLast((it) =>
    lstatSync(join(root, it), { throwIfNoEntry: false }),
  );
  if (relative(root, await realpath(join(root, deepest ?? ''))).startsWith('..'))
    throw new Error('a link leads out of the repository');
}

/** Gives the line to print. */
async function addTo(root: string, { path, merge }: AgentFile): Promise<string> {
  const file = join(root, path);
  await refuseLinkOut(root, path);
  const isNew = !existsSync(file);
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  const saved = isNew ? '' : decoder.decode(await readFile(file));
  const mark = saved.startsWith(MARK) ? MARK : '';
  const merged = mark + merge(saved.slice(mark.length));
  if (merged === saved) return `Kept ${path}, which has it already`;
  writeAtomically(file, merged);
  return `${isNew ? 'Wrote' : 'Added to'} ${path}`;
}

async function nextSteps(
  workspace: Workspace,
  names: AgentName[],
  launcher: Launcher,
  paths: string[],
): Promise<string[]> {
  if (names.length === 0) {
    return [
      `The repository shows no sign of a coding agent. Name yours: pre-gauntlet init --agents ${AGENT_NAMES.join(' ')}`,
    ];
  }
  const ignored = await listFiles(workspace, '--others', '--ignored', '--', ...paths);
  const steps = leftToDo([
    launcher === ON_THE_PATH && 'Make sure that `pre-gauntlet` is on the PATH of each agent.',
    'Restart the agent, and approve the hook and the MCP server if it asks.',
    ...names.map((name) => AGENTS[name].caveat),
    ignored.length > 0 &&
      `Git ignores ${ignored.join(' and ')}. To share them, use \`git add -f\`.`,
    'Commit these files. For the check on pull requests, run `pre-gauntlet init`.',
  ]);
  return ['', ...steps];
}

/** `init --agents`. A file that cannot be added to is left as it is, and the others are still done. */
export async function runInitAgents(
  workspace: Workspace,
  { named, packageDirectory }: { named: AgentName[] | true; packageDirectory: string },
): Promise<number> {
  requireWorkingTree(workspace);
  const exists = (path: string): boolean => existsSync(join(workspace.root, path));
  const isUsed = (name: AgentName): boolean => AGENTS[name].signs.some(exists);
  const names = named === true ? AGENT_NAMES.filter(isUsed) : named;
  const launcher = exists('node_modules/.bin/pre-gauntlet') ? IN_NODE_MODULES : ON_THE_PATH;
  const files = new Map(
    names.flatMap((it) => AGENTS[it].files(launcher)).map((it) => [it.path, it]),
  );

  const lines = names.length > 0 ? [`For ${names.map((it) => AGENTS[it].title).join(', ')}:`] : [];
  let exitCode = EXIT_CODES.COMPLETE;
  for (const file of files.values()) {
    try {
      lines.push(await addTo(workspace.root, file));
    } catch (error) {
      const [reason = ''] = messageOf(error).split('\n', 1);
      process.stderr.write(
        `Left ${file.path} alone: ${oneLine(reason)}. Repair it, and run this again.\n`,
      );
      exitCode = EXIT_CODES.CONFIG_ERROR;
    }
  }
  lines.push(...(await nextSteps(workspace, names, launcher, [...files.keys()])));
  if (exists('.specify') && !exists('.specify/extensions/pre-gauntlet')) {
    const folder = join(packageDirectory, 'extensions/spec-kit');
    lines.push('', `For Spec Kit, add the extension: specify extension add --dev "${folder}"`);
  }
  process.stdout.write(`${lines.join('\n')}\n`);
  return exitCode;
}
