import { tooLarge } from '../../code/skip.js';
import { fileNameOf } from '../../core/paths.js';
import { wholeWord } from '../../core/words.js';
import { programOf } from '../../spec/commands/launchers.js';
import { lineInstallingTool, scriptCommandsOf } from '../../spec/commands/tools.js';
import type { Command } from '../../spec/spec.js';
import { type Ecosystem, NODE_TOOLS, PYTHON_TOOLS, STANDS_ALONE } from '../../vocabulary/tools.js';
import { codeOf } from '../code/repository-code.js';
import { toBeRun } from '../commands/to-be-run.js';
import type { Context } from '../context.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';

/** Run bare, a Python tool is as often the machine's as the project's, and so is `tsx`. */
function ecosystemOf(tool: string, launcher: string | null): Ecosystem | undefined {
  if (PYTHON_TOOLS.tools.flat().includes(tool)) {
    return /^(uv|poetry|pdm)$/.test(launcher ?? '') ? PYTHON_TOOLS : undefined;
  }
  const mayComeAlone = STANDS_ALONE.test(tool) && /^(npx|bunx|)$/.test(launcher ?? '');
  return NODE_TOOLS.tools.flat().includes(tool) && !mayComeAlone ? NODE_TOOLS : undefined;
}

/** Null if there is no manifest, or one cannot be read. */
async function manifestsOf(
  { manifest, others }: Ecosystem,
  { ask }: Context,
): Promise<string[] | null> {
  const { files } = ask(codeOf);
  const own = files.named(manifest);
  if (own.length === 0) return null;
  const paths = [...own, ...files.paths().filter((path) => others.test(fileNameOf(path)))];
  const texts = await Promise.all(paths.map((path) => files.text(path)));
  for (const path of paths.filter((_, index) => texts[index] === undefined))
    files.skip(...tooLarge('the tools that the spec runs', path));
  return texts.every((text) => text !== undefined) ? texts : null;
}

const TOOL: ClaimKind<Claim & { at: Command; ecosystem: Ecosystem }, null> = {
  noun: 'tool',
  async lookUp({ name, ecosystem }, { context }) {
    const manifests = await manifestsOf(ecosystem, context);
    if (!manifests) return unknown(`no \`${ecosystem.manifest}\` can be read`);
    const isDeclared = (tool: string): boolean => manifests.some((it) => wholeWord(tool).test(it));
    const near = ecosystem.tools.find((group) => group.includes(name))?.find(isDeclared);
    return isDeclared(name) ? { is: 'found' } : { is: 'absent', lack: null, near };
  },
  plannedBy: ({ name, ecosystem }, _, { effects }) =>
    effects.search((document) => lineInstallingTool(document, name)) ??
    effects.newManifests(ecosystem.manifest)[0]?.by,
};

export const neededTools = claimsOf(TOOL, async (spec, context) => {
  const scripts = scriptCommandsOf(spec.document);
  const commands = await toBeRun([...spec.document.commands, ...scripts], spec, context);
  return commands.flatMap((at) => {
    const { launcher, words } = programOf(at.words);
    const [name = ''] = words;
    const ecosystem = ecosystemOf(name, launcher ?? (scripts.includes(at) ? 'npm' : null));
    return ecosystem ? { at, name, ecosystem } : [];
  });
});
